package console

import "io"

// IsFile reports whether the input can be rewound, and never keeps a reader waiting.
func (in *Input) IsFile() bool { return !in.mayBlock }

// Rewind goes back to where reading began, which in standard input need not be the start of the file.
func (in *Input) Rewind() error {
	_, err := in.file.Seek(-in.consumed.Swap(0), io.SeekCurrent)
	return err
}
