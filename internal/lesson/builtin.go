package lesson

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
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
		l, err := Parse(bytes.NewReader(source))
		if err != nil {
			panic(fmt.Sprintf("%s: %v", path, err))
		}
		_, l.Name, _ = strings.Cut(strings.TrimSuffix(path, ".lesson"), "-")
		course = append(course, l)
	}
	return course
})

// Find returns the built-in lesson with this name or number.
func Find(name string) (*Lesson, bool) {
	for i, l := range BuiltIn() {
		if name == l.Name || name == strconv.Itoa(i+1) {
			return l, true
		}
	}
	return nil, false
}
