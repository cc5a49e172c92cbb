//! Keeping the memory of pages and arrays from being handed back to the system between chunks.

/// Has glibc's allocator keep freed memory for reuse.
///
/// It hands back any free stretch of twice the largest block that it has ever freed, and fresh
/// pages then cost a tenth of a run. So one large block is freed, which was never touched.
pub fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(24 << 20)));
}
