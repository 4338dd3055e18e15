package bitset_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/bloomvine/bloomvine/bitset"
)

// With a bit for each member, "opened the mail but did not come" is one operation.
func Example() {
	opened, came := bitset.New(100), bitset.New(100)
	opened.SetRange(10, 15)
	came.Set(11)
	came.Set(40)
	fmt.Println(opened.AndNotCount(came))

	opened.AndNot(came)
	fmt.Println(slices.Collect(opened.All()))
	// Output:
	// 4
	// [10 12 13 14]
}

func ExampleBitset_CountRange() {
	b := bitset.New(1000)
	b.SetRange(200, 600)
	for from := 0; from < b.Len(); from += 250 {
		fmt.Println(b.CountRange(from, from+250))
	}
	// Output:
	// 50
	// 250
	// 100
	// 0
}

func ExampleField() {
	b := bitset.New(24)
	b.SetRange(4, 16)
	b.Set(23)
	for _, encoding := range bitset.Encodings() {
		field := bitset.Field{Encoding: encoding, Chars: bitset.FieldChars}
		text, err := field.Encode(b)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s holds %d bits: %s\n", encoding, field.Bits(), text)
	}
	// Output:
	// binary holds 32768 bits: 000011111111111100000001
	// base64 holds 196608 bits: 8P+A
	// wide holds 262144 bits: ⣰⣿⢀
}

func ExampleField_Decode() {
	field := bitset.Field{Encoding: bitset.Binary, Chars: 8}
	_, err := field.Decode("01x0", 4)
	fmt.Println(err)
	// Output: malformed bitset: character 3 is 'x', which binary does not use
}
