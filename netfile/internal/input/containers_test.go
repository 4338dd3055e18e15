package input_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/netfile/internal/readtest"
)

// packed writes to memory, which cannot fail.
func packed[W io.WriteCloser](open func(io.Writer) (W, error), text string) string {
	var out bytes.Buffer
	w, _ := open(&out)
	_, _ = io.WriteString(w, text)
	w.Close()
	return out.String()
}

func inXZ(text string) string { return packed(xz.NewWriter, text) }
func inZstd(text string) string {
	return packed(func(w io.Writer) (*zstd.Encoder, error) { return zstd.NewWriter(w) }, text)
}

// inBzip2 is "a b\nb c\n". Go has no writer for it.
const inBzip2 = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x39\xfb\x69\x55\x00\x00\x02\x51\x00\x00\x10\x40\x00\x38\x00\x20\x00\x22\x1e\x8d\x06\x68\x15\x2a\x18\x5d\xc9\x14\xe1\x42\x40\xe7\xed\xa5\x54"

// zipped and tarred take a name and a text for each file.
func zipped(files ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := 0; i < len(files); i += 2 {
		file, _ := w.Create(files[i])
		_, _ = io.WriteString(file, files[i+1])
	}
	w.Close()
	return out.String()
}

func tarred(files ...string) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for i := 0; i < len(files); i += 2 {
		_ = w.WriteHeader(&tar.Header{Name: files[i], Size: int64(len(files[i+1])), Mode: 0o600})
		_, _ = io.WriteString(w, files[i+1])
	}
	w.Close()
	return out.String()
}

// workbook takes the properties, and a name and the rows for each sheet. Style 1 is a date.
func workbook(properties string, sheets ...string) string {
	var listed, related string
	files := []string{
		"xl/sharedStrings.xml", `<sst count="2"><si><t>ann</t></si><si><r><t>b</t></r><r><t>ob</t></r></si></sst>`,
		"xl/styles.xml", `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
	}
	for i := 0; i < len(sheets); i += 2 {
		listed += `<sheet name="` + sheets[i] + `" r:id="` + sheets[i] + `"/>`
		related += `<Relationship Id="` + sheets[i] + `" Target="` + sheets[i] + `.xml"/>`
		files = append(files, "xl/"+sheets[i]+".xml", "<worksheet><sheetData>"+sheets[i+1]+"</sheetData></worksheet>")
	}
	return zipped(append(files, "xl/_rels/workbook.xml.rels", "<Relationships>"+related+"</Relationships>",
		"xl/workbook.xml", `<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">`+properties+"<sheets>"+listed+"</sheets></workbook>")...)
}

const (
	ann, bob = `<c t="s"><v>0</v></c>`, `<c t="s"><v>1</v></c>`
	annToBob = "<row>" + ann + bob + "</row>"
	bobToAnn = "<row>" + bob + ann + "</row>"
	dated    = "<row>" + ann + bob + `<c r="D1" s="1"><v>43832</v></c></row>`
)

var containerCases = []readtest.Case{
	{Name: "xz", Text: inXZ("a b"), Want: "a>b"},
	{Name: "zstd", Text: inZstd("digraph { a -> b }"), Want: "a>b"},
	{Name: "bzip2", Text: inBzip2, Want: "a>b; b>c"},
	{Name: "KONECT's tar", Text: gzipped(tarred("x/README.x", "About it", "x/ent.x.user.name", "Ann", "x/out.x", "1 2", "x/meta.x", "name: x")), Want: "1>2", Says: `"x/out.x" in the archive`},
	{Name: "edges beside nodes", Text: zipped("nodes.csv", "id\na", "__MACOSX/._edges.csv", "x", "edges.csv.gz", gzipped("a,b")), Want: "a>b"},
	{Name: "a network beside its description", Text: zipped("club.txt", "The club of 1977", "club.gml", "graph [ directed 1 edge [ source 1 target 2 ] ]"), Want: "1>2"},
	{Name: "an entry's extension counts", Text: zipped("x.adjlist", "1 2\n2 3"), Fails: "adjacency list"},
	{Name: "two networks", Text: zipped("a.csv", "a,b", "b.csv", "b,c"), Fails: `several files that could be the one to read: "a.csv" and "b.csv"`},
	{Name: "no network", Text: tarred("README", "a b"), Fails: "holds no data"},
	{Name: "a tar cut off", Text: tarred("a.csv", "a,b\nb,c")[:515], Fails: "the tar data is cut off"},
	{Name: "too many layers", Text: gzipped(gzipped(gzipped(gzipped(gzipped("a b"))))), Fails: "layers of packing"},

	{Name: "a workbook", Text: workbook("", "S", "<row>"+ann+bob+"<c><v>-0.30000000000000004</v></c></row>", "Empty", ""), Want: "ann>bob -0.30000000000000004", Says: `sheet "S"`},
	{Name: "a workbook's dates", Text: workbook("", "S", dated), Want: "ann>bob @1577923200"},
	{Name: "a Mac's dates", Text: workbook(`<workbookPr date1904="1"/>`, "S", dated), Want: "ann>bob @1704240000"},
	{Name: "a sheet of edges", Text: workbook("", "Vertices", bobToAnn, "Edges", annToBob), Want: "ann>bob"},
	{Name: "a workbook's long numbers", Text: workbook("", "S", "<row><c><v>5</v></c><c><v>123456789012345678</v></c></row>"), Fails: "looks rounded"},
	{Name: "a workbook broken between rows", Text: workbook("", "S", annToBob+"<"+bobToAnn), Fails: "the workbook's data is damaged"},
	{Name: "a workbook with a bad index", Text: workbook("", "S", `<row><c t="s"><v>-1</v></c></row>`), Fails: "refers to no text"},
	{Name: "no such sheet", Text: workbook("", "S", annToBob), Options: netfile.Options{Sheet: "T"}, Fails: `sheet="S"`},

	{Name: "an old workbook", Text: "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00\x00", Fails: "old Excel workbook"},
	{Name: "R's data", Text: gzipped("X\n\x00\x00\x00\x03"), Fails: "an R object"},
	{Name: "numpy's arrays", Text: zipped("data.npy", "x"), Fails: "NumPy"},
	{Name: "a pointer of Git LFS", Text: "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5\n", Fails: "Git LFS"},
	{Name: "GDF", Text: "nodedef>name VARCHAR,label VARCHAR\na,b", Fails: "GDF"},
	{Name: "other bytes", Text: "\x01\x00\x00\x00\x02\x00\x00\x00", Fails: "binary data"},
	{Name: "big-endian UTF-16", Text: "\x00a\x00,\x00b", Fails: `encoding="utf-16be"`},
}

func TestContainers(t *testing.T) { readtest.Run(t, containerCases) }
func FuzzContainers(f *testing.F) { readtest.Fuzz(f, "", containerCases) }

func TestAFileThatIsCutOffAnywhereIsRefused(t *testing.T) {
	const text, longestMagic = "a b\nb c\n", 10
	for _, whole := range []string{gzipped(text), inBzip2, inXZ(text), inZstd(text), zipped("a.csv", text)} {
		for end := longestMagic; end < len(whole); end++ {
			_, err := netfile.Read(t.Context(), strings.NewReader(whole[:end]), "", netfile.Options{})
			readtest.WantError(t, err, "data is cut off")
		}
	}
}

func TestAWorkbookOfSeveralSheetsAsksWhich(t *testing.T) {
	readtest.Ask(t, []readtest.Question{{Text: workbook("", "Spring", annToBob, "Autumn", bobToAnn), Says: "2 sheets", Take: 1, Want: "bob>ann"}})
}

func TestALargeEntryOfATarIsCheckedAtTheEnd(t *testing.T) {
	large := strings.Repeat("a,b\n", 300_000)
	readtest.Run(t, []readtest.Case{
		{Name: "alone", Text: tarred("README", "x", "a.csv", large), Want: "a>b"},
		{Name: "with another", Text: tarred("a.csv", large, "b.csv", "b,c"), Fails: "several files"},
		{Name: "before a better one", Text: tarred("a.csv", large, "edges.csv", "b,c"), Fails: "holds both"},
	})
}

func TestEveryLayerIsHeldToTheLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	zeros := strings.Repeat(" ", 20<<20)
	readtest.Run(t, []readtest.Case{
		{Name: "zstd", Text: inZstd("digraph {" + zeros), Fails: "200 times the packed size"},
		{Name: "an entry that is passed over", Text: inZstd(tarred("README", zeros, "a.csv", "a,b")), Fails: "200 times the packed size"},
		{Name: "a workbook", Text: workbook("", "S", strings.Repeat("<row/>", 2<<20)), Fails: "200 times the packed size"},
	})
}

func TestUnpackDoesNotWaitForMoreOfAPipe(t *testing.T) {
	source, sink := io.Pipe()
	defer sink.Close()
	go func() { _, _ = io.WriteString(sink, "key\n") }()
	keys, err := netfile.Unpack(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	first := make([]byte, 100)
	if n, err := keys.Read(first); string(first[:n]) != "key\n" {
		t.Errorf("got %q, %v", first[:n], err)
	}
}
