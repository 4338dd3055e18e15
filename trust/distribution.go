package trust

import (
	"math/bits"
	"slices"
	"strconv"
)

// A Distribution sums up one size for each user.
type Distribution struct {
	Total int     `json:"total"`
	Mean  float64 `json:"mean"`
	// Median is the lower of the two middle sizes, if there are two.
	Median  int `json:"median"`
	Largest int `json:"largest"`
	// Histogram counts the sizes 0, 1, 2-3, 4-7 and so on, up to the largest.
	Histogram []Bucket `json:"histogram"`
}

// A Bucket counts the users whose size is from Least to Most.
type Bucket struct {
	Least int `json:"least"`
	Most  int `json:"most"`
	Users int `json:"users"`
}

// String returns the bucket's range, such as "1" or "4-7".
func (b Bucket) String() string {
	if b.Least == b.Most {
		return strconv.Itoa(b.Least)
	}
	return strconv.Itoa(b.Least) + "-" + strconv.Itoa(b.Most)
}

func distribution(sizes []int32) Distribution {
	if len(sizes) == 0 {
		return Distribution{Histogram: []Bucket{}}
	}
	d := Distribution{Largest: int(slices.Max(sizes))}
	having := make([]int, d.Largest+1)
	for _, size := range sizes {
		having[size]++
	}
	for bucket := range bits.Len(uint(d.Largest)) + 1 {
		d.Histogram = append(d.Histogram, Bucket{Least: 1 << bucket / 2, Most: 1<<bucket - 1})
	}
	smaller := 0
	for size, users := range having {
		if 2*smaller < len(sizes) {
			d.Median = size
		}
		smaller += users
		d.Total += size * users
		d.Histogram[bits.Len(uint(size))].Users += users
	}
	d.Mean = float64(d.Total) / float64(len(sizes))
	return d
}
