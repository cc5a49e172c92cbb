//! Starting a shell command so that it, and all that it starts, can be killed.

pub use self::platform::{Killer, command, quote};

#[cfg(not(windows))]
mod platform {
    use std::io::{self, Read, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// The shell with this script, as the leader of a new process group.
    pub fn command(script: &str) -> Command {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", script]).process_group(0);
        command
    }

    /// The text as one word of a script.
    pub fn quote(text: &str) -> String {
        if text.chars().all(|letter| letter.is_ascii_alphanumeric() || "/._-".contains(letter)) {
            return text.into();
        }
        format!("'{}'", text.replace('\'', r"'\''"))
    }

    /// Kills a process group when it is dropped, or when ninefold dies.
    ///
    /// It is a second shell that waits for the end of a pipe from ninefold. The system closes that
    /// pipe however ninefold ends, so Ctrl-C and even SIGKILL are covered without a signal handler.
    pub struct Killer(Child);

    impl Killer {
        pub fn new() -> io::Result<Self> {
            let script = r#"echo; read group || exit; read end; kill -s KILL -- "-$group""#;
            let mut shell = command(script);
            shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
            let mut killer = Self(shell.spawn()?);
            // Wait for the `echo`, so that this shell does not start during a timed run.
            killer.0.stdout.take().expect("it is piped").read_exact(&mut [0])?;
            Ok(killer)
        }

        /// Names the group to kill: that of a child which [`command`] started.
        pub fn watch(&mut self, child: &Child) -> io::Result<()> {
            writeln!(self.0.stdin.as_ref().expect("it is piped"), "{}", child.id())
        }
    }

    impl Drop for Killer {
        fn drop(&mut self) {
            // Waiting closes the pipe first.
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::io;
    use std::os::windows::io::{AsHandle, OwnedHandle};
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    /// The shell with this script.
    pub fn command(script: &str) -> Command {
        let mut command = Command::new("cmd");
        command.args(["/S", "/C"]).raw_arg(format!("\"{script}\""));
        command
    }

    /// The text as one word of a script. No path holds a double quote.
    pub fn quote(text: &str) -> String {
        format!("\"{text}\"")
    }

    /// Kills a tree of processes when it is dropped. Ctrl-C reaches them through the console.
    ///
    /// It holds the root's id, and a handle that keeps the id from going to another process.
    pub struct Killer(Option<(u32, OwnedHandle)>);

    impl Killer {
        pub fn new() -> io::Result<Self> {
            Ok(Self(None))
        }

        /// Names the root of the tree to kill.
        pub fn watch(&mut self, child: &Child) -> io::Result<()> {
            self.0 = Some((child.id(), child.as_handle().try_clone_to_owned()?));
            Ok(())
        }
    }

    impl Drop for Killer {
        fn drop(&mut self) {
            if let Some((id, _)) = &self.0 {
                let _ =
                    Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
            }
        }
    }
}
