//go:build e2e

package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/processtest"
)

func TestAThousandKillsLoseNothing(t *testing.T) {
	t.Parallel()
	killRepeatedly(t, 1000)
}

// traced makes one call under strace. The reply is empty if the server died first.
func (m machine) traced(program, tool string, a args, options ...string) (reply processtest.Result, trace []string) {
	cmd := m.command("strace", slices.Concat(words("-f", "--seccomp-bpf", "-y", "-qq", "-o", m.Path("trace")), options,
		words(program, "--task", "shop"))...)
	cmd.Stdin = strings.NewReader(memtest.Encode(m.TB, args{
		"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": args{"name": tool, "arguments": a},
	}))
	var message struct{ Result processtest.Result }
	if stdout, _ := cmd.Output(); len(stdout) > 0 {
		memtest.Decode(m.TB, string(stdout), &message)
	}
	// A call that another thread interrupts is printed in two parts.
	begun := map[string]string{}
	for line := range strings.Lines(m.Read("trace")) {
		thread, call, _ := strings.Cut(strings.TrimSpace(line), " ")
		if start, ok := strings.CutSuffix(strings.TrimSpace(call), " <unfinished ...>"); ok {
			begun[thread] = start
		} else if _, rest, ok := strings.Cut(call, " resumed>"); ok {
			trace = append(trace, begun[thread]+rest)
		} else {
			trace = append(trace, strings.TrimSpace(call))
		}
	}
	return message.Result, trace
}

func TestAFailureAtAnyStepLeavesTheOldStateOrTheNewAndSaysWhich(t *testing.T) {
	t.Parallel()
	program := newMachine(t).install()
	for _, write := range []struct {
		tool, file, old string
		a               args
		files           []string
	}{
		{"memory_remember", memtest.VaultFile("shop"), `{"entries": [{"key": "k", "content": "old"}]}`,
			args{"key": "k", "content": "new"}, words(`\.shop\.json\d`)},
		{"memory", memtest.MemoryFile, "old\n", args{"old_text": "old", "content": "new"}, words(`\.MEMORY\.md\d`,
			`\.MEMORY\.md\.bak\d`)},
	} {
		// Each call must be made to fail on each of these paths.
		for call, paths := range map[string][]string{
			"openat":   append(words(`\.lock"`, `\.jsonl"`), write.files...),
			"flock":    words(`\.lock`),
			"write":    append(words(`\.jsonl`), write.files...),
			"fsync":    append(words(`(task-memory|memories)>`), write.files...),
			"renameat": write.files,
		} {
			for _, errno := range []string{"ENOSPC", "EROFS", "EIO"} {
				t.Run(write.tool+"/"+call+"/"+errno, func(t *testing.T) {
					t.Parallel()
					// strace counts calls by thread, so a step can slip through one pass.
					for run, nth, missing := 0, 1, slices.Clone(paths); len(missing) > 0; run++ {
						require.Less(t, run, 300, "never failed on %s", missing)
						m := newMachine(t)
						m.Write(write.file, write.old)
						reply, trace := m.traced(program, write.tool, write.a, "-e", "trace="+call, "-e",
							fmt.Sprintf("inject=%s:error=%s:when=%d", call, errno, nth))
						if nth++; !slices.ContainsFunc(trace, regexp.MustCompile(`INJECTED`).MatchString) {
							nth = 1
						}
						missing = slices.DeleteFunc(missing, func(path string) bool {
							return slices.ContainsFunc(trace, regexp.MustCompile(path+`.*INJECTED`).MatchString)
						})

						unchanged := m.Read(write.file) == write.old
						if !unchanged {
							require.Regexp(t, `(?m)^(- k \(.*\): )?new$`, m.run("context", "--task", "shop"))
						}
						switch text := reply.Text(); {
						case strings.Contains(text, "Nothing was changed"):
							require.True(t, unchanged, text)
						case reply.IsError:
							require.Contains(t, text, "could not be confirmed")
						case text != "":
							require.False(t, unchanged, text)
						}
					}
				})
			}
		}
	}
}

func TestAFileThatIsMountedByItselfGetsAClearError(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Write(memtest.MemoryFile, "old\n")
	reply, _ := m.traced(m.install(), "memory", args{"content": "new"}, "-P", m.Path(memtest.MemoryFile), "-e",
		"inject=renameat:error=EBUSY")
	assert.Contains(t, reply.Text(), "mount its folder")
	assert.Equal(t, "old\n", m.Read(memtest.MemoryFile))
}

// safeOrder returns the first step that is missing before the reply, in a write to a new home.
func safeOrder(home string, trace []string) (missing string) {
	dir, steps := home, []string{}
	for _, name := range []string{".dsh", "storages", "task-memory"} {
		steps = append(steps, `^mkdirat\(.*/`+name+`"`, `^fsync\(\d+<`+regexp.QuoteMeta(dir)+`>`)
		dir = filepath.Join(dir, name)
	}
	steps = append(steps, `^write\(.*/\.shop\.json\d+>`, `^fsync\(.*/\.shop\.json\d+>`, `^renameat.*/shop\.json"`,
		`^fsync\(.*/task-memory>`, `^write\(1<`)
	for _, step := range steps {
		at := slices.IndexFunc(trace, regexp.MustCompile(step).MatchString)
		if at < 0 || slices.ContainsFunc(trace[:at],
			regexp.MustCompile(`^(write\(1<|renameat.*/shop\.json")`).MatchString) {
			return step
		}
		trace = trace[at+1:]
	}
	return ""
}

func TestAWriteIsSyncedRenamedAndSyncedAgainBeforeItsReply(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	reply, trace := m.traced(m.install(), "memory_remember", args{"key": "k", "content": "x"}, "-e",
		"trace=mkdirat,write,fsync,renameat")
	require.Contains(t, reply.Text(), "Remembered")
	require.Empty(t, safeOrder(m.Root, trace), strings.Join(trace, "\n"))

	// The check must fail without the sync of the file, of its folder, or of a new folder's parent.
	for _, synced := range words(`shop\.json`, `task-memory>`, `storages>`) {
		without := slices.DeleteFunc(slices.Clone(trace), regexp.MustCompile(`^fsync.*`+synced).MatchString)
		assert.Contains(t, safeOrder(m.Root, without), "fsync", synced)
	}
}
