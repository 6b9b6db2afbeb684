package store

import "syscall"

// dropPages takes the file's pages out of this process's resident memory. They stay in the system's cache, so that
// touching them again is cheap. The transaction keeps the mapping from moving meanwhile.
func (t *txn) dropPages() {
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, t.tx.DB().Info().Data, uintptr(t.tx.Size()), syscall.MADV_DONTNEED)
}
