package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/rivo/uniseg"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/base/textfile"
)

// output is embedded in the commands that print data.
type output struct {
	JSON bool `name:"json" help:"Print JSON."`
}

type fields = map[string]any

// show prints data as JSON if that was asked for, and else the lines.
func (o output) show(data any, lines ...string) error {
	if !o.JSON {
		return say(lines...)
	}
	encoded, err := json.Marshal(data, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true),
		json.Deterministic(true))
	if err != nil {
		return err
	}
	return say(string(encoded))
}

// say is the one way to stdout, so that stored text can never control the terminal.
func say(lines ...string) error {
	_, err := fmt.Println(quote.Terminal(strings.Join(lines, "\n")))
	return err
}

// warn is for what goes wrong beside a command that succeeds.
func warn(sentence string) { fmt.Fprintln(os.Stderr, quote.Terminal(guard.Redact(sentence))) }

// table lines up rows by their width on screen, where Chinese takes two columns.
func table(rows [][]string) string {
	widths := map[int]int{}
	for _, row := range rows {
		for i := range row {
			row[i] = quote.Terminal(text.OneLine(row[i]))
			widths[i] = max(widths[i], uniseg.StringWidth(row[i]))
		}
	}
	lines := make([]string, len(rows))
	for n, row := range rows {
		for i, cell := range row {
			lines[n] += cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+2)
		}
		lines[n] = strings.TrimRight(lines[n], " ")
	}
	return strings.Join(lines, "\n")
}

// indented puts a prefix before each line of s.
func indented(prefix, s string) string { return prefix + strings.ReplaceAll(s, "\n", "\n"+prefix) }

func localTime(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }

// onTerminal returns a writer for what only a person should see.
func onTerminal() io.Writer {
	if info, err := os.Stderr.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		return os.Stderr
	}
	return io.Discard
}

// progress returns a function that redraws one line, and blanks it at the end.
func progress(out io.Writer, label string) func(done, total int) {
	return func(done, total int) {
		line := fmt.Sprintf("%s: %s of %s", label, text.Number(done), text.Number(total))
		if done == total {
			line = strings.Repeat(" ", len(line))
		}
		fmt.Fprint(out, line, "\r")
	}
}

var errMissing = errors.New("missing; give it as an argument or on stdin")

// orStdin returns an argument, or what is on stdin if the argument is "-" or missing. An empty
// one is an unset variable more likely than not, and stdin then belongs to a shell's loop.
func orStdin(name string, argument *string) (string, error) {
	if argument != nil && *argument != "-" {
		return *argument, nil
	}
	if info, err := os.Stdin.Stat(); argument == nil && err == nil && info.Mode()&os.ModeCharDevice != 0 {
		return "", fmt.Errorf("%s is %w", name, errMissing)
	}
	data, err := io.ReadAll(io.LimitReader(os.Stdin, guard.MaxMessage+1))
	if len(data) > guard.MaxMessage {
		err = errors.New("it is over the limit of 4 MiB")
	}
	if err == nil {
		data, err = textfile.Decode(data)
	}
	if err != nil {
		return "", fmt.Errorf("cannot read stdin: %w", err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n"), nil
}

// examples formats the end of a command's help.
func examples(lines ...string) string { return "Examples:\n\n\t" + strings.Join(lines, "\n\t") }
