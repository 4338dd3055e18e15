package badgerstore

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// An errorLog appends Badger's errors and warnings to a file, which it creates at
// the first. A failure in the background shows nowhere else, and on standard error
// it would tear the screen.
type errorLog struct{ path string }

func (l *errorLog) Errorf(format string, args ...any) {
	file, err := os.OpenFile(l.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	defer file.Close()
	fmt.Fprintln(file, time.Now().Format(time.RFC3339), strings.TrimSpace(fmt.Sprintf(format, args...)))
}

func (l *errorLog) Warningf(format string, args ...any) { l.Errorf(format, args...) }
func (*errorLog) Infof(string, ...any)                  {}
func (*errorLog) Debugf(string, ...any)                 {}

// cause returns Badger's error without the stack trace that it may have put in the text.
func cause(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}
