// Package rescue keeps a panic in background work from ending the server, which would take memory
// away from every session that it serves.
package rescue

import (
	"fmt"
	"log/slog"
	"runtime/debug"
)

// Run calls fn, and returns its error. If fn panics, Run logs that and returns an error instead. The
// job is named as in "tidying up".
func Run(job string, fn func() error) (err error) {
	defer func() {
		if failure := recover(); failure != nil {
			slog.Error("panic while "+job, "panic", failure, "stack", string(debug.Stack()))
			err = fmt.Errorf("internal error while %s", job)
		}
	}()
	return fn()
}

// Do is Run for work that has nobody to report to.
func Do(job string, fn func()) {
	_ = Run(job, func() error {
		fn()
		return nil
	})
}
