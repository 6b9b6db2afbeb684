//go:build !linux

package store

// dropPages is needed only where mapped pages count as the process's own memory.
func (t *txn) dropPages() {}
