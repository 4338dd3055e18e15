package badgerfile

import (
	"bytes"
	"io"
	"os"
	"path/filepath"

	"github.com/dgraph-io/badger/v4"
)

// Badger keeps files for encryption keys and for long values. We use neither, so
// they hold nothing, and Badger makes them again if they are missing.
const (
	discardFile   = "DISCARD"
	discardBytes  = 1 << 20
	registryNoise = 16
	registryText  = "Hello Badger"
)

// HoldsNothing reports whether a file's name is one of those.
func HoldsNothing(name string) bool {
	return name == badger.KeyRegistryFileName || name == discardFile || filepath.Ext(name) == ".vlog"
}

// AsClosed reports whether such a file is as Badger leaves it at a close.
func AsClosed(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd)
	head := make([]byte, min(size, 64))
	if readAt(file, head, 0) != nil {
		return false
	}
	beginsWithZero := bytes.HasPrefix(head, make([]byte, keyIDBytes))
	switch filepath.Base(path) {
	case badger.KeyRegistryFileName:
		return size > registryNoise && string(head[registryNoise:]) == registryText
	case discardFile:
		return size == discardBytes && beginsWithZero
	}
	return size == LogHeaderBytes && beginsWithZero
}
