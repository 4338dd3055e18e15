package bloom

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

const magic = "89424c4f4f4d0d0a"

func written(f *Filter, format Format) []byte {
	var file bytes.Buffer
	return must(&file, f.Write(&file, format)).Bytes()
}

func sample(format Format, kind Kind) []byte {
	return written(filled(Config{Kind: kind, Hash: format.Hash(), Bits: 192, Hashes: 3}.Fitted(), keysOf(Random, 0, 20)), format)
}

func TestEveryFormatKeepsWhatItAccepts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawConfig(t)
		format := rapid.SampledFrom(Formats()).Draw(t, "format")
		if format != NativeFormat {
			c = Config{Hash: format.Hash(), Bits: c.Bits, Hashes: c.Hashes}
		}
		if format == GuavaFormat {
			c.Hash, c.Bits = rapid.SampledFrom(guavaStrategies).Draw(t, "strategy"), roundUp(c.Bits, 64)
		}
		f := filled(c, drawKeys(t))
		back, detected, err := Read(bytes.NewReader(written(f, format)))
		if err != nil || detected != format || !back.Equal(f) {
			t.Fatalf("read as %s: %v", detected, err)
		}
	})
}

func TestSizeSurvivesAFile(t *testing.T) {
	for _, bits := range []int{100, 70 * chunkWords * 64} {
		keys := keysOf(Random, 0, 20)
		f, back := filled(Config{Bits: bits, Hashes: 3}, keys), new(Filter)
		if err := back.UnmarshalBinary(must(f.MarshalBinary())); err != nil || !back.Equal(f) || !back.Test(keys[0]) {
			t.Errorf("%d bits: %v", bits, err)
		}
	}
}

// Files that are already on disk must keep their meaning: this pins the layout, and where a key's bits go.
func TestVersionOneStaysAsItIs(t *testing.T) {
	for c, want := range map[Config]string{
		{Bits: 100, Hashes: 3, Seed: 7}:          magic + "01000000000003006400000000000000070000000000000000000002080001400401000000000000e701bb0c",
		{Kind: Counting, Bits: 20, Hashes: 3}:    magic + "010000000100030014000000000000000000000000000000201001011000000000000000000000006575bc90",
		{Kind: SplitBlock, Bits: 256, Hashes: 8}: magic + "010000000200080000010000000000000000000000000000000001014000800000002020000040800002100040000002008008000000000321644cab",
	} {
		file := written(filled(c, [][]byte{[]byte("alice"), []byte("bob")}), NativeFormat)
		if got := hex.EncodeToString(file); got != want {
			t.Errorf("%s: %s", c.Kind, got)
		}
	}
}

func TestGuavasOwnFile(t *testing.T) {
	data := os.Getenv("BLOOMVINE_TESTDATA")
	if data == "" {
		t.Skip("BLOOMVINE_TESTDATA is not set")
	}
	file := must(os.ReadFile(filepath.Join(data, "filters", "guava-31.1.bloom")))
	theirs, format, err := Read(bytes.NewReader(file))
	if err != nil || format != GuavaFormat {
		t.Fatal(format, err)
	}
	passed := 0
	for i := range 100_000 {
		if theirs.TestString(fmt.Sprint("other-", i)) {
			passed++
		}
	}
	if s := theirs.Stats(); passed != 932 || s.Keys != 4965 || !within(s.Rate, 0.0097013, 1e-5) {
		t.Errorf("%d passed; %+v", passed, s)
	}
	c := must(GuavaFormat.Solve(Plan{Keys: 5000, Rate: 0.01})).Config()
	c.Hash = Guava
	ours := must(New(c))
	for i := range 5000 {
		ours.AddString(fmt.Sprint("key-é", i))
	}
	if !bytes.Equal(written(ours, GuavaFormat), file) {
		t.Error("the same keys make another file")
	}
}

// Guava 31.1 wrote these for seven keys at a rate of 1%.
func TestGuavasFunnelsAndStrategies(t *testing.T) {
	for _, c := range []struct {
		hash         Hash
		encoding     Encoding
		prefix, want string
	}{
		{Guava, Int32, "", "0107000000028206581120c2d30718400c0313e4251a"},
		{Guava, Int64, "", "01070000000221830a82140249259113b132421a0103"},
		{Guava, UTF16LE, "é😀", "0107000000024d3c9685a15872544038810190022f00"},
		{Guava32, UTF8, "é😀", "000700000002a0a380f080218231a0a0a4003020a4a9"},
	} {
		config := must(GuavaFormat.Solve(Plan{Keys: 7, Rate: 0.01})).Config()
		config.Hash = c.hash
		f := must(New(config))
		for i := range 7 {
			f.Add(must(c.encoding.Append(nil, fmt.Appendf(nil, "%s%d", c.prefix, i*1237-5000))))
		}
		if got := hex.EncodeToString(written(f, GuavaFormat)); got != c.want {
			t.Errorf("%s keys with %s: %s", c.encoding, c.hash, got)
		}
	}
}

func TestReadRefusesEveryCutAndEveryAddition(t *testing.T) {
	for _, format := range Formats() {
		file := sample(format, Classic)
		for n := 2; n <= len(file)+1; n++ {
			_, _, err := Read(bytes.NewReader(append(file, 0)[:n]))
			if errors.Is(err, ErrDamaged) == (n == len(file)) {
				t.Errorf("%s, %d of %d bytes: %v", format, n, len(file), err)
			}
		}
	}
}

func TestReadRefusesEveryFlippedBitOfOurFormat(t *testing.T) {
	for _, kind := range Kinds() {
		file := sample(NativeFormat, kind)
		for i := range 8 * len(file) {
			flipped := slices.Clone(file)
			flipped[i/8] ^= 1 << (i % 8)
			if _, _, err := Read(bytes.NewReader(flipped)); err == nil {
				t.Errorf("%s: bit %d went unnoticed", kind, i)
			}
		}
	}
}

func TestReadNamesTheCauseAndAllocatesLittle(t *testing.T) {
	const u64 = "00000000000000"
	for _, c := range [][2]string{
		{"01077fffffff", "after 0 of the 17179869176 bytes"},
		{"0107ffffffff", "past the limit"},
		{"010700000000", "at least 1 bit"},
		{"010000000001" + u64 + "00", "hashes, not 0"},
		{u64 + "00" + u64 + "03" + u64 + "00", "at least 1 bit"},
		{u64 + "08" + u64 + "03" + u64 + "80", "8 bits in a bitset of 128"},
		{u64 + "08" + u64 + "03" + u64 + "08" + "ff" + u64, "past the last"},
		{magic + "01000000" + "00000300" + u64 + "00" + u64 + "00", "at least 1 bit"},
		{magic + "02000000" + "00000300" + u64 + "00" + u64 + "00", "version 2"},
		{hex.EncodeToString([]byte("alice\nbob\n")), "not a Bloom filter"},
		{"", "not a Bloom filter"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _, err := Read(bytes.NewReader(must(hex.DecodeString(c[0]))))
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), c[1]) || allocated > 1<<20 {
			t.Errorf("%s: %v after allocating %d bytes, want %q", c[0], err, allocated, c[1])
		}
	}
}

func TestAFailingDiskIsNotCalledDamage(t *testing.T) {
	file, broken := sample(NativeFormat, Classic), errors.New("broken disk")
	for n := range len(file) + 1 {
		_, _, err := Read(io.MultiReader(bytes.NewReader(file[:n]), iotest.ErrReader(broken)))
		if !errors.Is(err, broken) || errors.Is(err, ErrDamaged) {
			t.Errorf("after %d bytes: %v", n, err)
		}
	}
}

func TestWriteRefusesWhatAFormatCannotHold(t *testing.T) {
	for want, c := range map[string]Config{
		"only classic":   {Kind: Counting, Hash: Guava, Bits: 64, Hashes: 1},
		"not xxh3":       {Bits: 64, Hashes: 1},
		"multiple of 64": {Hash: Guava, Bits: 100, Hashes: 1},
	} {
		var file bytes.Buffer
		if err := must(New(c)).Write(&file, GuavaFormat); err == nil || !strings.Contains(err.Error(), want) || file.Len() > 0 {
			t.Errorf("%+v: %v, want %q", c, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, format := range Formats() {
		f.Add(sample(format, Classic))
	}
	f.Add(sample(NativeFormat, Counting))
	f.Add(sample(NativeFormat, SplitBlock))
	f.Fuzz(func(t *testing.T, file []byte) {
		filter, format, err := Read(bytes.NewReader(file))
		if err != nil {
			return
		}
		// bits-and-blooms can spell one length in two ways.
		if again := written(filter, format); !bytes.Equal(again, file) && (format != BitsAndBloomsFormat || !bytes.Equal(again[24:], file[24:])) {
			t.Errorf("%x came back as %x", file, again)
		}
		if filter.Add(file); !filter.Test(file) || filter.Stats().Keys < 1 {
			t.Error("the filter does not work")
		}
	})
}
