// Package detach lets a child process run without a terminal, and outlive its parent.
package detach

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"

	"golang.org/x/sys/windows"
)

// FromTerminal gives a command a process group of its own, and no window.
func FromTerminal(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}

// Kill ends a process that [FromTerminal] has prepared, with all that it has started.
func Kill(p *os.Process) error {
	kill := exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid))
	FromTerminal(kill)
	if kill.Run() != nil {
		return p.Kill()
	}
	return nil
}
