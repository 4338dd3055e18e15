package workbench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/wholefile"
)

// WriteFilter writes the work's filter, with all its keys, as a file for the commands.
func (w Work) WriteFilter(ctx context.Context, to io.Writer) error {
	s := w.Setup
	b, err := newBuild(ctx, s)
	for more := true; more && err == nil; {
		if more, err = b.step(); err == nil {
			err = ctx.Err()
		}
	}
	if err != nil {
		return err
	}
	defer s.lockFeed()()
	labelled := *b.filter // the bits are shared, and only read
	// An encoding that a file records is that of its keys, whichever was chosen here to type others in.
	if labelled.Config().EncodingAssumed && !s.Config.EncodingAssumed {
		labelled.SetEncoding(s.Config.Encoding)
	}
	if !w.TargetAssumed() {
		labelled.SetTarget(w.Target)
	}
	return labelled.Write(to, bloom.NativeFormat)
}

// WriteFile is [Work.WriteFilter] to a path. It replaces only a filter, and returns [ErrFilterExists] unless told to.
func (w Work) WriteFile(ctx context.Context, path string, replace bool) error {
	mode := wholefile.Shared
	if !replace {
		mode |= wholefile.OnlyNew
	}
	err := wholefile.Write(path, mode, func(file io.Writer) error { return w.WriteFilter(ctx, file) })
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	if old, err := FromFile(path); err != nil || old.Column() != nil {
		return fmt.Errorf("%s exists and is not a filter; choose another name", path)
	}
	return ErrFilterExists
}
