package lesson

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
)

// The files are named NUMBER-NAME.lesson.
//
//go:embed lessons/*.lesson
var files embed.FS

// BuiltIn returns the built-in lessons, in the order of the course.
var BuiltIn = sync.OnceValue(func() (course []*Lesson) {
	paths, _ := fs.Glob(files, "lessons/*")
	for _, path := range paths {
		source, _ := files.ReadFile(path)
		l, err := Parse(strings.NewReader(string(source)))
		if err != nil {
			panic(fmt.Sprintf("%s: %v", path, err))
		}
		_, l.Name, _ = strings.Cut(strings.TrimSuffix(path, ".lesson"), "-")
		course = append(course, l)
	}
	return course
})

// Open returns the built-in lesson with this name or number, or else the one in this file.
func Open(name string) (*Lesson, error) {
	var names []string
	for i, l := range BuiltIn() {
		if names = append(names, l.Name); name == l.Name || name == strconv.Itoa(i+1) {
			return l, nil
		}
	}
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q is neither a file nor a lesson; the lessons are %s", name, strings.Join(names, ", "))
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	l, err := Parse(file)
	if err == nil {
		l.folder = filepath.Dir(name)
	}
	return l, err
}
