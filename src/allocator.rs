//! Makes freed memory go back to the system.

/// Left alone, glibc raises its threshold for separate mappings up to 32 MiB, and then keeps what
/// is freed in each thread's arena. A burst of large requests left the process at over 900 MiB
/// when idle; with a fixed threshold it returns to a few tens.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "glibc has no other way to set this from within the process")]
pub fn return_freed_memory() {
    for (parameter, bytes) in [(libc::M_MMAP_THRESHOLD, 512 << 10), (libc::M_TRIM_THRESHOLD, 4 << 20)] {
        // SAFETY: mallopt takes two integers and no pointers, and holds the allocator's lock while
        // it stores them. Both parameters only steer later allocations, so existing ones stay valid.
        unsafe { libc::mallopt(parameter, bytes) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn return_freed_memory() {}
