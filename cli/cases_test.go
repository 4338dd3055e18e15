package cli

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestCases loads each file that testdata/cases/cases.tsv lists: small files as people and their tools save them.
// A case has one or more right results, joined by " | ":
//
//	a>b; a>c=-3     exactly these statements, or these pairs of a relation
//	stop: PATTERN   refused, with a message that matches
//	note: PATTERN   loaded or refused, with a message that matches
func TestCases(t *testing.T) {
	list, err := os.ReadFile("testdata/cases/cases.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(list)), "\n")[1:] {
		cells := strings.Split(line, "\t")
		file, isRelation, flags, results := cells[0], cells[1] == "relation", strings.Fields(cells[2]), cells[3]
		t.Run(file, func(t *testing.T) {
			message, rows := loadCase(t, file, isRelation, flags)
			isRight := func(result string) bool {
				if kind, pattern, _ := strings.Cut(result, ": "); kind == "stop" || kind == "note" {
					return regexp.MustCompile("(?i)"+pattern).MatchString(message) && (kind == "note" || rows == nil)
				}
				return slices.Equal(rows, slices.Sorted(strings.SplitSeq(result, "; ")))
			}
			if !slices.ContainsFunc(strings.Split(results, " | "), isRight) {
				t.Errorf("got %q, with the message %q; want %s", rows, message, results)
			}
		})
	}
}

// loadCase returns the message without the file's name, and the rows that were stored, which are nil after a refusal.
func loadCase(t *testing.T, file string, isRelation bool, flags []string) (message string, rows []string) {
	db, load, export := newDatabaseDir(t), []string{"load", file}, []string{"export"}
	if isRelation {
		load, export = []string{"relation", "load", "r", file}, []string{"relation", "export", "r"}
	}
	var said bytes.Buffer
	cmd := exec.Command("bloomvine", slices.Concat(load, flags, []string{"--db", db})...)
	cmd.Dir, cmd.Stderr = "testdata/cases", &said
	refusal := cmd.Run()
	if message = strings.ReplaceAll(said.String(), file, ""); refusal != nil {
		return message, nil
	}
	table, err := exec.Command("bloomvine", append(export, "--db", db)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	rows = []string{}
	for _, line := range strings.Split(strings.TrimSuffix(string(table), "\n"), "\n")[1:] {
		cells := append(strings.Split(line, "\t"), "1")
		rows = append(rows, strings.TrimSuffix(cells[0]+">"+cells[1]+"="+cells[2], "=1"))
	}
	slices.Sort(rows)
	return message, rows
}
