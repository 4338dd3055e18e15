// Package parquetfilter reads the Bloom filters of a Parquet file, which has one
// for each column of each row group, if its writer chose to make it.
//
// It uses only the footer's decoder of parquet-go. The rest of that module would slow the start of every command.
package parquetfilter

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	parquet "github.com/parquet-go/parquet-go/format"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
)

// MagicBytes is how much of a file [IsParquet] needs.
const MagicBytes = len(magic)

const magic, encryptedMagic = "PAR1", "PARE"

// IsParquet reports whether a file starts as a Parquet file does.
func IsParquet(head []byte) bool {
	return bytes.HasPrefix(head, []byte(magic)) || bytes.HasPrefix(head, []byte(encryptedMagic))
}

// A File is the footer of a Parquet file, and the means to read the filters that it points to.
type File struct {
	source io.ReaderAt
	size   int64
	groups []parquet.RowGroup
	leaves []parquet.SchemaElement // the columns that hold values, each under its whole path
}

// Open reads the footer.
func Open(source io.ReaderAt, size int64) (*File, error) {
	footer, err := readFooter(source, size)
	if err != nil {
		return nil, err
	}
	meta, _, err := new(parquet.FooterDecoder).Decode(footer)
	if err != nil {
		return nil, fmt.Errorf("the Parquet file is damaged: %w", err)
	}
	f := &File{source: source, size: size, groups: meta.RowGroups, leaves: leavesOf(meta.Schema)}
	if slices.ContainsFunc(f.groups, func(g parquet.RowGroup) bool { return len(g.Columns) != len(f.leaves) }) {
		return nil, errors.New("the Parquet file is damaged: a row group does not have the columns of its schema")
	}
	return f, nil
}

func readFooter(source io.ReaderAt, size int64) ([]byte, error) {
	var end [4 + MagicBytes]byte
	before := size - int64(len(end))
	if _, err := source.ReadAt(end[:], max(before, 0)); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	length := int64(binary.LittleEndian.Uint32(end[:]))
	switch {
	case string(end[4:]) == encryptedMagic:
		return nil, errors.New("the Parquet file is encrypted")
	case string(end[4:]) != magic || length > before:
		return nil, errors.New("the Parquet file has no footer: it is cut off, or still being written")
	}
	footer := make([]byte, length)
	_, err := source.ReadAt(footer, before-length)
	return footer, err
}

// leavesOf walks a schema, which is a tree listed depth first.
func leavesOf(schema []parquet.SchemaElement) (leaves []parquet.SchemaElement) {
	var path []string
	var unvisited []int32 // the children of each group on the path, and first of the root
	for _, element := range schema {
		for last := len(unvisited) - 1; last > 0 && unvisited[last] <= 0; last-- {
			path, unvisited = path[:last-1], unvisited[:last]
		}
		if len(unvisited) == 0 {
			unvisited = append(unvisited, element.NumChildren.V)
			continue
		}
		if unvisited[len(unvisited)-1]--; element.NumChildren.V > 0 || !element.Type.Valid {
			path, unvisited = append(path, element.Name), append(unvisited, element.NumChildren.V)
			continue
		}
		element.Name = strings.Join(append(path, element.Name), ".")
		leaves = append(leaves, element)
	}
	return leaves
}

// Filtered returns the names of the columns that have a filter in some row group. It fails if there is none.
func (f *File) Filtered() (names []string, err error) {
	for i, leaf := range f.leaves {
		if slices.ContainsFunc(f.groups, func(g parquet.RowGroup) bool { return g.Columns[i].MetaData.BloomFilterOffset > 0 }) {
			names = append(names, leaf.Name)
		}
	}
	if names == nil {
		return nil, errors.New("the Parquet file has no Bloom filters. Most programs write them only when asked, and DuckDB only for columns whose values repeat")
	}
	return names, nil
}

// ErrWhichColumn is wrapped by [File.Column] when it is given no name, and several would do.
var ErrWhichColumn = errors.New("several columns have filters")

// Column reads the filters of a column. Without a name it takes the only column that has any.
func (f *File) Column(name string) (*Column, error) {
	filtered, err := f.Filtered()
	switch {
	case err != nil:
		return nil, err
	case name == "" && len(filtered) > 1:
		return nil, fmt.Errorf("%w: %s", ErrWhichColumn, format.Quoted(filtered, " and "))
	case name == "":
		name = filtered[0]
	}
	i := slices.IndexFunc(f.leaves, func(leaf parquet.SchemaElement) bool { return leaf.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("there is no column %q; filters are on %s", name, format.Quoted(filtered, " and "))
	} else if !slices.Contains(filtered, name) {
		return nil, fmt.Errorf("the column %q has no filter; filters are on %s", name, format.Quoted(filtered, " and "))
	}
	c := &Column{Name: name, Type: keyTypeOf(f.leaves[i]), Groups: make([]RowGroup, len(f.groups))}
	budget := f.size // filters do not overlap, so together they are no larger than the file
	for g, group := range f.groups {
		chunk := &group.Columns[i]
		c.Groups[g] = RowGroup{Rows: group.NumRows, NoValues: chunk.MetaData.NumValues == chunk.MetaData.Statistics.NullCount}
		if c.Groups[g].Filter, err = f.readFilter(chunk, c.Type, &budget); err != nil {
			return nil, fmt.Errorf("the filter of %q in row group %d: %w", name, g, err)
		}
	}
	return c, nil
}

func (f *File) readFilter(chunk *parquet.ColumnChunk, keys KeyType, budget *int64) (*bloom.Filter, error) {
	offset := chunk.MetaData.BloomFilterOffset
	switch {
	case offset <= 0:
		return nil, nil
	case chunk.FilePath != "":
		return nil, fmt.Errorf("it is in another file, %q", chunk.FilePath)
	}
	filter, layout, err := bloom.Read(io.NewSectionReader(f.source, offset, min(f.size-offset, *budget)))
	if errors.Is(err, bloom.ErrNotAFilter) || layout != bloom.ParquetFormat && (err == nil || errors.Is(err, bloom.ErrDamaged)) {
		return nil, errors.New("it is not plain split blocks: it is compressed, encrypted or damaged")
	} else if err != nil {
		return nil, err
	}
	*budget -= int64(filter.Bytes())
	encoding, _ := keys.Plain()
	filter.SetEncoding(encoding)
	return filter, nil
}
