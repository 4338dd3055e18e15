package naming_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// BenchmarkReadAMillionLabels is for -benchtime 1x: a second read would find the labels in memory.
func BenchmarkReadAMillionLabels(b *testing.B) {
	random, rows := rand.New(rand.NewPCG(1, 1)), &model.Rows{Context: "keys"}
	syllables := []string{"an", "bo", "cé", "da", "el", "fi", "go", "Ha", "jo", "Ka", "li", "ma", "no", "ri", "sa", "to", " ", "7"}
	for i := range 1_000_000 {
		var label strings.Builder
		for range 3 + random.IntN(5) {
			label.WriteString(syllables[random.IntN(len(syllables))])
		}
		rows.Users = append(rows.Users, model.Name(fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, i)))))
		rows.Labels.Put(rows.Users[i], model.Label{Text: model.CleanLabel(label.String())})
	}
	sess := testkit.Session(b, badgerstore.OpenMemory)
	testkit.Must(b, sess.Explore(b.Context(), rows.Settle()))
	for b.Loop() {
		testkit.Must(b, sess.State().View(func(v *trust.View) error {
			_, err := naming.Read(b.Context(), v)
			return err
		}))
	}
}
