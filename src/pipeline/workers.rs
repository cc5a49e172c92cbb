//! What the threads of a run share: the job, and the workspaces that no task is using.

use std::sync::Mutex;

use super::task::{ChunkTask, Stage, Workspace};
use crate::cancel::Cancel;
use crate::job::Job;
use crate::threads::lock;

pub struct Workers<'r> {
    pub job: &'r dyn Job,
    /// Is on once the run is cancelled or has ended.
    pub stop: Cancel,
    /// The workspace that was put back last is used first, as it may still be in cache.
    idle: Mutex<Vec<Workspace>>,
}

impl<'r> Workers<'r> {
    pub fn new(job: &'r dyn Job, cancel: &Cancel) -> Self {
        Self { job, stop: cancel.child(), idle: Mutex::default() }
    }

    /// Runs a task until it is done or has to wait for the calling thread.
    pub fn work<'a>(&self, mut task: ChunkTask<'a>) -> ChunkTask<'a> {
        if !self.stop.is_cancelled() {
            let workspace = task.workspace.take().or_else(|| lock(&self.idle).pop());
            let mut workspace =
                workspace.unwrap_or_else(|| Workspace::new(self.job.fork(&self.stop)));
            task.run(&mut workspace);
            self.put_back(workspace, &mut task);
        }
        task
    }

    /// Frees the workspace for other tasks if this one is done. A task that failed keeps it, since
    /// its job may be in the middle of a batch.
    pub fn put_back(&self, workspace: Workspace, task: &mut ChunkTask<'_>) {
        if task.stage == Stage::Done && task.failure.is_none() {
            lock(&self.idle).push(workspace);
        } else {
            task.workspace = Some(workspace);
        }
    }
}
