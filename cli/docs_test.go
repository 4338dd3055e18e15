package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/internal/testkit"
)

// TestDocs runs the commands in the console blocks of each page, top to bottom,
// in an empty folder with an empty database.
func TestDocs(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the docs show shell commands")
	}
	pages, _ := filepath.Glob("../docs/*.md")
	readme, _ := filepath.Glob("../README.md")
	for _, page := range append(pages, readme...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			testkit.Must(t, err)
			dir, db := t.TempDir(), filepath.Join(t.TempDir(), "db")
			for _, example := range shownCommands(string(text)) {
				example.check(t, dir, db)
			}
		})
	}
}

// A shownCommand is a line after "$ ", continued by lines after "> ", and the output under it.
type shownCommand struct{ command, output string }

var consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```")

func shownCommands(page string) (shown []shownCommand) {
	for _, block := range consoleBlock.FindAllStringSubmatch(page, -1) {
		for _, example := range strings.Split("\n"+block[1], "\n$ ")[1:] {
			command, output, _ := strings.Cut(example, "\n")
			for strings.HasPrefix(output, "> ") {
				var more string
				more, output, _ = strings.Cut(output[2:], "\n")
				command += "\n" + more
			}
			shown = append(shown, shownCommand{command, output})
		}
	}
	return shown
}

// check accepts the results alone or with the messages. A command must fail
// if an error is shown under it, and succeed otherwise.
func (s shownCommand) check(t *testing.T, dir, db string) {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "sh", "-c", s.command)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "BLOOMVINE_DB="+db)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	results, messages := stdout.String(), stderr.String()
	if mustFail := strings.Contains("\n"+s.output, "\nbloomvine: "); mustFail != (err != nil) {
		t.Fatalf("$ %s\nended with %v\n%s", s.command, err, messages)
	}
	if strings.TrimSpace(s.output) == "" {
		return
	}
	if !s.matches(results) && !s.matches(messages+results) && !s.matches(results+messages) {
		t.Errorf("$ %s\nThe page shows:\n%s\nThe command prints:\n%s%s", s.command, s.output, messages, results)
	}
}

// matches ignores the width of white space. A line "..." stands for any lines.
func (s shownCommand) matches(got string) bool {
	pattern := regexp.QuoteMeta(squeeze(s.output))
	pattern = regexp.MustCompile(`(?m)^\\\.\\\.\\\.\n`).ReplaceAllLiteralString(pattern, `(.*\n)*`)
	return regexp.MustCompile("^" + pattern + "$").MatchString(squeeze(got))
}

func squeeze(text string) string {
	var squeezed strings.Builder
	for line := range strings.Lines(strings.TrimSpace(text)) {
		squeezed.WriteString(strings.Join(strings.Fields(line), " ") + "\n")
	}
	return squeezed.String()
}

func TestTheEmbeddingPagesProgramPrintsWhatThePageShows(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	t.Parallel()
	page, err := os.ReadFile("../docs/embedding.md")
	testkit.Must(t, err)
	block := func(language string) []byte {
		return regexp.MustCompile("(?ms)^```" + language + "\n(.*?)^```").FindSubmatch(page)[1]
	}
	dir := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "club.csv"), block("csv"), 0o600))
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "main.go"), block("go"), 0o600))
	// Built from here, the program gets this checkout's packages, and none that is internal.
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", filepath.Join(dir, "main.exe"), filepath.Join(dir, "main.go"))
	if said, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	run := exec.Command(filepath.Join(dir, "main.exe"))
	run.Dir = dir
	if got, err := run.CombinedOutput(); err != nil || string(got) != string(block("text")) {
		t.Errorf("it ended with %v, and printed:\n%s", err, got)
	}
}
