package lesson

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/bloomvine/bloomvine/internal/wholefile"
	"github.com/bloomvine/bloomvine/model"
)

const progressVersion = 1

// A Record is how far the learner has come in one lesson.
type Record struct {
	// Step is the number of the one to go on with, or 0.
	Step int `json:"step,omitempty"`
	// Edition is that of the lesson whose step that is.
	Edition string `json:"edition,omitempty"`
	// Finished stays set when the lesson is begun again.
	Finished bool `json:"finished,omitempty"`
}

// For returns the record as it applies to a lesson, which begins again if it has been rewritten.
func (r Record) For(l *Lesson) Record {
	if r.Edition != l.Edition {
		return Record{Finished: r.Finished}
	}
	return r
}

// Progress holds the records of built-in lessons, by name.
type Progress map[string]Record

// A ProgressFile is the path at which progress is kept.
type ProgressFile string

type storedProgress struct {
	Version int      `json:"version"`
	Lessons Progress `json:"lessons"`
}

// Read returns the progress, which is empty if there is no file.
func (f ProgressFile) Read() (Progress, error) {
	data, err := os.ReadFile(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return Progress{}, nil
	} else if err != nil {
		return nil, err
	}
	var stored storedProgress
	if json.Unmarshal(data, &stored) != nil || stored.Version != progressVersion || stored.Lessons == nil {
		return nil, model.ChoiceErrorf("%s is damaged, or from a later bloomvine", f).Offer("clear it", model.OptionResetProgress.Set(""))
	}
	return stored.Lessons, nil
}

// Keep stores one lesson's record. It reads the file afresh, since another explorer may have written to it.
func (f ProgressFile) Keep(name string, record Record) error {
	progress, err := f.Read()
	if err != nil {
		return err
	}
	record.Finished = record.Finished || progress[name].Finished
	progress[name] = record
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o700); err != nil {
		return err
	}
	return wholefile.Write(string(f), wholefile.Private, func(w io.Writer) error {
		return json.NewEncoder(w).Encode(storedProgress{progressVersion, progress})
	})
}

// Reset forgets all progress.
func (f ProgressFile) Reset() error {
	if err := os.Remove(string(f)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
