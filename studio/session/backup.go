package session

import (
	"context"
	"time"
)

// The first backup leaves the start alone. Later tries catch a new workspace's first items, and a window left open for days.
const (
	firstBackup = 5 * time.Second
	backupEvery = 15 * time.Minute
)

// keepBackups makes the day's backup in the background, for as long as the session lasts.
func (s *Session) keepBackups(ctx context.Context) {
	for wait := firstBackup; ; wait = backupEvery {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		if err := s.Workspace.Backup(ctx); err != nil && ctx.Err() == nil {
			s.post(func() { s.OnBackupFailure(err) })
		}
	}
}
