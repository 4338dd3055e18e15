package bloom

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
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

	"github.com/twmb/murmur3"
	"pgregory.net/rapid"
)

const magic = "89424c4f4f4d0d0a"

func written(f *Filter, format Format) []byte {
	var file bytes.Buffer
	return must(&file, f.Write(&file, format)).Bytes()
}

func sample(format Format, kind Kind) []byte {
	return written(filled(Config{Kind: kind, Hash: format.Hash(), Bits: 192, Hashes: 3}.Fitted(), keysOf(Random, 0, 40)), format)
}

func TestEveryFormatKeepsWhatItAccepts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawConfig(t)
		format := rapid.SampledFrom(Formats()).Draw(t, "format")
		c.Kind, c.Target, c.EncodingAssumed = rapid.SampledFrom(Kinds()).Draw(t, "kind"), 0.03, rapid.Bool().Draw(t, "assumed")
		if c = c.Fitted(); !format.IsOurs() {
			c = Config{Kind: format.Kind(), Hash: format.Hash(), Bits: c.Bits, Hashes: c.Hashes, EncodingAssumed: true}.Fitted()
		}
		if hashes := map[Format][]Hash{GuavaFormat: guavaStrategies, SparkFormat: {Spark, Spark1}}[format]; hashes != nil {
			c.Hash, c.Bits = rapid.SampledFrom(hashes).Draw(t, "strategy"), roundUp(c.Bits, 64)
		}
		f := filled(c, drawKeys(t))
		back, detected, err := ReadWhole(iotest.HalfReader(bytes.NewReader(written(f, format))))
		if err != nil || detected != format || !back.Equal(f) || back.Config() != c {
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
func TestVersionOneOpens(t *testing.T) {
	for c, want := range map[Config]string{
		{Bits: 100, Hashes: 3, Seed: 7}:          magic + "01000000000003006400000000000000070000000000000000000002080001400401000000000000e701bb0c",
		{Kind: Counting, Bits: 20, Hashes: 3}:    magic + "010000000100030014000000000000000000000000000000201001011000000000000000000000006575bc90",
		{Kind: SplitBlock, Bits: 256, Hashes: 8}: magic + "010000000200080000010000000000000000000000000000000001014000800000002020000040800002100040000002008008000000000321644cab",
	} {
		f, _, err := ReadWhole(bytes.NewReader(must(hex.DecodeString(want))))
		if err != nil || f.Config() != c || !f.Equal(filled(c, [][]byte{[]byte("alice"), []byte("bob")})) {
			t.Errorf("%s: %v", c.Kind, err)
		}
	}
}

func TestVersionTwoStaysAsItIs(t *testing.T) {
	c := Config{Kind: Scalable, Bits: 64, Hashes: 10, Target: 0.01, EncodingAssumed: true}
	const want = magic + "0200000003000a00400000000000000000000000000000007b14ae47e17a843f0200000001000000739919c208a8910b12040148aa2804138141180800181a005a7d5a17"
	if got := hex.EncodeToString(written(filled(c, keysOf(Sequential, 0, 6)), NativeFormat)); got != want {
		t.Error(got)
	}
}

func TestJSONGivesTheKeysBack(t *testing.T) {
	type holder struct {
		Value   Filter
		Pointer *Filter
	}
	for _, kind := range Kinds() {
		f := filled(Config{Kind: kind, Bits: 256, Hashes: 8}, keysOf(Random, 0, 50))
		var back holder
		var viaText Filter
		err := errors.Join(json.Unmarshal(must(json.Marshal(holder{*f, f})), &back), viaText.UnmarshalText(must(f.MarshalText())))
		if err != nil || !back.Value.Equal(f) || !back.Pointer.Equal(f) || !viaText.Equal(f) {
			t.Errorf("%s: %v", kind, err)
		}
	}
	for _, text := range []string{`{}`, `""`, `7`, `{"m":64,"k":3}`, `{"m":640,"k":3,"b":"AAAAAAAAAAoAAAAAAAACAg=="}`} {
		if err := json.Unmarshal([]byte(text), new(Filter)); err == nil {
			t.Errorf("%s is a filter", text)
		}
	}
}

func TestSparksOwnFile(t *testing.T) {
	theirs, file := realFilter(t, "spark-4.1.bloom", SparkFormat)
	if passed := othersPassing(theirs); passed != 993 || !bytes.Equal(rebuilt(SparkFormat), file) {
		t.Errorf("%d passed, or the same keys make another file", passed)
	}
}

func realFilter(t *testing.T, name string, want Format) (*Filter, []byte) {
	t.Helper()
	data := os.Getenv("BLOOMVINE_TESTDATA")
	if data == "" {
		t.Skip("BLOOMVINE_TESTDATA is not set")
	}
	file := must(os.ReadFile(filepath.Join(data, "filters", name)))
	f, format, err := ReadWhole(bytes.NewReader(file))
	if err != nil || format != want {
		t.Fatal(format, err)
	}
	return f, file
}

func othersPassing(f *Filter) (passed int) {
	for i := range 100_000 {
		if f.TestString(fmt.Sprint("other-", i)) {
			passed++
		}
	}
	return passed
}

// rebuilt returns the file of the keys that the real filters hold.
func rebuilt(format Format) []byte {
	c := must(format.Solve(Plan{Keys: 5000, Rate: 0.01})).Config()
	c.Hash = format.Hash()
	f := must(New(c))
	for i := range 5000 {
		f.AddString(fmt.Sprint("key-é", i))
	}
	return written(f, format)
}

// Spark 4.1.2 wrote these for seven keys at a rate of 1%.
func TestSparksVersionsKeysAndSeeds(t *testing.T) {
	for _, c := range []struct {
		config       Config
		suffix, want string
	}{
		{Config{Hash: Spark1}, "é😀", "0000000100000007000000024b6d306a4484046d5284c090031a0056"},
		{Config{Hash: Spark1, Encoding: Int64}, "", "0000000100000007000000020091cf20506015169b200a34818c4582"},
		{Config{Hash: Spark}, "é😀", "0000000200000007000000000000000240001d08898a4005606638ac84d691a2"},
		{Config{Hash: Spark, Encoding: Int64, Seed: 1<<32 - 7}, "", "0000000200000007fffffff9000000022a0007c4066a28a85426000382573408"},
	} {
		plan := must(SparkFormat.Solve(Plan{Keys: 7, Rate: 0.01}))
		c.config.Bits, c.config.Hashes = plan.Bits, plan.Hashes
		f := must(New(c.config))
		for i := range 7 {
			f.Add(must(c.config.Encoding.Append(nil, fmt.Appendf(nil, "%d%s", i*1237-5000, c.suffix))))
		}
		read, _, err := ReadWhole(bytes.NewReader(must(hex.DecodeString(c.want))))
		if got := hex.EncodeToString(written(f, SparkFormat)); got != c.want || err != nil || !read.Bits().Equal(f.Bits()) || read.config.Seed != f.config.Seed {
			t.Errorf("%+v: %s, %v", c.config, got, err)
		}
	}
}

func TestBitsAndBloomsIsToldFromSparkAtAnySize(t *testing.T) {
	// With 2^33 + 7 bits and 3 hashes, the first 16 bytes are also those of Spark's version 2.
	header := must(hex.DecodeString("0000000200000007" + "0000000000000003" + "0000000200000007"))
	if _, format, err := Read(bytes.NewReader(header)); format != BitsAndBloomsFormat || !errors.Is(err, ErrDamaged) {
		t.Errorf("%s, %v", format, err)
	}
}

func TestOnePassOfMurmurEqualsTwo(t *testing.T) {
	for n := range 70 {
		key := URLs.AppendKey(Random.AppendKey(nil, 1, n), 1, n)[:min(n, 50)]
		a1, a2 := murmur3.Sum128(key)
		b1, b2 := murmur3.Sum128(append(key, 1))
		if w, x, y, z := murmurTwice(key); [...]uint64{w, x, y, z} != [...]uint64{a1, a2, b1, b2} {
			t.Errorf("a key of %d bytes", len(key))
		}
	}
}

func TestGuavasOwnFile(t *testing.T) {
	theirs, file := realFilter(t, "guava-31.1.bloom", GuavaFormat)
	if s, passed := theirs.Stats(), othersPassing(theirs); passed != 932 || s.Keys != 4965 || !within(s.Rate, 0.0097013, 1e-5) {
		t.Errorf("%d passed; %+v", passed, s)
	}
	if !bytes.Equal(rebuilt(GuavaFormat), file) {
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

func TestReadRefusesEveryCut(t *testing.T) {
	for _, format := range Formats() {
		file := sample(format, format.Kind())
		for n := range file {
			// Before the end of its header, a filter without a mark of its own cannot be told from other data.
			if _, _, err := Read(bytes.NewReader(file[:n])); !errors.Is(err, ErrDamaged) && (n >= 20 || !errors.Is(err, ErrNotAFilter)) {
				t.Errorf("%s, %d of %d bytes: %v", format, n, len(file), err)
			}
		}
	}
}

func TestReadTakesOnlyItsOwnBytes(t *testing.T) {
	for _, format := range []Format{NativeFormat, GuavaFormat, BitsAndBloomsFormat, SparkFormat, ParquetFormat} {
		for _, bits := range []int{64, 1 << 20} {
			f := filled(Config{Kind: format.Kind(), Hash: format.Hash(), Bits: bits, Hashes: 3}.Fitted(), keysOf(Random, 0, 5))
			file := slices.Concat(written(f, format), written(f, format), []byte("rest"))
			r := io.MultiReader(bytes.NewReader(file))
			for range 2 {
				if read, _, err := Read(r); err != nil || !read.Equal(f) {
					t.Fatalf("%s: %v", format, err)
				}
			}
			_, _, err := ReadWhole(bytes.NewReader(file))
			if rest := must(io.ReadAll(r)); string(rest) != "rest" || !errors.Is(err, ErrTrailingData) || errors.Is(err, ErrDamaged) {
				t.Errorf("%s left %q; as a whole file: %v", format, rest, err)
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
		{"0107ffffffff", "not a Bloom filter"},
		{"010700000000", "not a Bloom filter"},
		{"010000000001" + u64 + "00", "not a Bloom filter"},
		{u64 + "00" + u64 + "03" + u64 + "00", "not a Bloom filter"},
		{"0000400000000000" + u64 + "03" + "0000400000000000", "past the limit"},
		{"00000001000000077fffffff00000000", "after 4 of the 17179869176 bytes"},
		{magic + "02000000" + "03000900" + "40" + u64 + u64 + "00" + u64 + "00" + "4000000000000000", "claims 64 stages"},
		{u64 + "08" + u64 + "03" + u64 + "80", "8 bits in a bitset of 128"},
		{u64 + "08" + u64 + "03" + u64 + "08" + "ff" + u64, "past the last"},
		{magic + "01000000" + "00000300" + u64 + "00" + u64 + "00", "at least 1 bit"},
		{magic + "03000000" + "00000300" + u64 + "00" + u64 + "00", "version 3"},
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
		_, _, err := ReadWhole(io.MultiReader(bytes.NewReader(file[:n]), iotest.ErrReader(broken)))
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
		f.Add(sample(format, format.Kind()))
	}
	f.Add(sample(NativeFormat, Counting))
	f.Add(sample(NativeFormat, SplitBlock))
	f.Add(sample(NativeFormat, Scalable))
	f.Fuzz(func(t *testing.T, file []byte) {
		filter, format, err := Read(bytes.NewReader(file))
		if err != nil {
			return
		}
		if again, _, err := ReadWhole(bytes.NewReader(written(filter, format))); err != nil || !again.Equal(filter) {
			t.Errorf("%x did not come back: %v", file, err)
		}
		if filter.Add(file); !filter.Test(file) || filter.Stats().Keys < 1 {
			t.Error("the filter does not work")
		}
	})
}
