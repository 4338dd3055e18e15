package input

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
)

// A claim is how strongly an entry of an archive suggests that it is the network.
type claim int

const (
	noClaim      claim = iota
	textClaim          // which may be a description, or a list of nodes
	tableClaim         // which may be of anything
	networkClaim       // by its name or its extension
)

type entry struct {
	name  string
	claim claim
}

// longestDescription is the size past which a text is taken for data.
const longestDescription = 1 << 20

// claimOf goes by the name. KONECT ships out.NAME beside a README and files of attributes, and others ship edges beside nodes.
func claimOf(name string, size int64) claim {
	base := strings.ToLower(path.Base(PlainName(name)))
	extension := path.Ext(base)
	words := heading.Parse(strings.TrimSuffix(base, extension))
	is := func(extensions string) bool { return slices.Contains(strings.Fields(extensions), extension) }
	switch prefix, _, _ := strings.Cut(base, "."); {
	case prefix == "" || strings.Contains(name, "__MACOSX/") || is(".md .pdf .html .htm .png .jpg .svg .bib .doc .docx .rtf .py .r .m .sh"):
		return noClaim
	case prefix == "out":
		return networkClaim
	case slices.Contains([]string{"meta", "ent", "rel"}, prefix), words.HasWord("readme", "license", "licence", "copying", "citation", "changelog", "metadata", "gprops"):
		return noClaim
	case words.HasWord("edges", "edge", "edgelist", "links", "ties", "relationships"), is(".graphml .gexf .gml .dot .gv .net .paj .mtx .edges .edgelist"):
		return networkClaim
	case words.HasWord("nodes", "node", "nodelist", "vertices", "names", "labels", "attributes"), is(".nodes .labels"):
		return textClaim
	case is(".csv .tsv .xlsx .json .jsonl") || size > longestDescription:
		return tableClaim
	}
	return textClaim
}

// choose returns the position of the one entry with the strongest claim.
func choose(entries []entry) (int, error) {
	strongest := noClaim
	for _, e := range entries {
		strongest = max(strongest, e.claim)
	}
	var names []string
	for _, e := range entries {
		if e.claim == strongest && len(names) < 10 {
			names = append(names, fmt.Sprintf("%.80s", e.name))
		}
	}
	switch {
	case len(names) == 0:
		return 0, errors.New("the archive is empty")
	case strongest == noClaim:
		return 0, fmt.Errorf("the archive holds no data, only %s", format.Quoted(names, " and "))
	case len(names) > 1:
		return 0, fmt.Errorf("the archive holds several files that could be the one to read: %s; unpack it, and name one", format.Quoted(names, " and "))
	}
	return slices.IndexFunc(entries, func(e entry) bool { return e.claim == strongest }), nil
}

// unpackZip needs the whole archive at hand, since its directory is at the end.
func (u *unpacker) unpackZip(source io.Reader, layer int) error {
	packed, err := io.ReadAll(u.limitReader("zip", source))
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if errors.Is(err, zip.ErrFormat) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return explain("zip", err)
	}
	files := slices.DeleteFunc(archive.File, func(f *zip.File) bool { return !f.Mode().IsRegular() })
	entries := make([]entry, len(files))
	for i, f := range files {
		switch entries[i] = (entry{f.Name, claimOf(f.Name, int64(f.UncompressedSize64))}); {
		case f.Flags&1 != 0:
			return NotRead("a zip archive with a password", unpackIt)
		case f.Name == workbookPart:
			return u.unpackWorkbook(files)
		case f.Name == "xl/workbook.bin":
			return NotRead("a binary Excel workbook (.xlsb)", "save it as .xlsx or CSV")
		case f.Name == "word/document.xml" || f.Name == "ppt/presentation.xml" || f.Name == "Index/Document.iwa":
			return NotRead("a document of Word, PowerPoint or Numbers", "save its data as .xlsx or CSV")
		case path.Ext(f.Name) == ".npy":
			return NotRead("an archive of NumPy arrays (.npz)", "save it as Matrix Market or CSV")
		}
	}
	chosen, err := choose(entries)
	if err != nil {
		return err
	}
	plain, err := files[chosen].Open()
	if err != nil {
		return explain("zip", err)
	}
	defer plain.Close()
	u.Entry = files[chosen].Name
	return u.unpackLayer("zip", plain, layer)
}

// unpackTar cannot look ahead. It keeps the best of the small entries, passes on the first
// large one as it comes, and at the end checks that this was the one to choose.
func (u *unpacker) unpackTar(source io.Reader, layer int) error {
	var entries []entry
	var kept []byte
	best, passedOn := noClaim, -1
	for archive := tar.NewReader(source); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		switch {
		case err != nil:
			return explain("tar", err)
		case header.Typeflag != tar.TypeReg:
			continue
		case len(entries) == MaxImplied:
			return TooMany("files in the archive", MaxImplied)
		}
		e := entry{header.Name, claimOf(header.Name, header.Size)}
		switch entries = append(entries, e); {
		case e.claim <= best || passedOn >= 0:
		case header.Size > longestDescription && e.claim > textClaim:
			u.Entry, passedOn = e.name, len(entries)-1
			err = u.unpackLayer("tar", archive, layer)
		default:
			best = e.claim
			kept, err = io.ReadAll(u.limitReader("tar", archive))
		}
		if err != nil {
			return err
		}
	}
	switch chosen, err := choose(entries); {
	case err != nil || chosen == passedOn:
		return err
	case passedOn >= 0:
		return fmt.Errorf("the archive holds both %.80q and %.80q; unpack it, and name one", u.Entry, entries[chosen].name)
	default:
		u.Entry = entries[chosen].name
		return u.unpackLayer("tar", bytes.NewReader(kept), layer)
	}
}
