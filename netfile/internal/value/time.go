package value

import (
	"errors"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

// A TimeReader reads the times of one file.
type TimeReader struct {
	format.DateReader
	// DayNumbers says that small numbers are a spreadsheet's dates, and not seconds.
	DayNumbers bool
}

// A spreadsheet numbers the days of the years 1970 to 2099 from firstDay to lastDay.
const firstDay, lastDay = 25569, 73050

// MayBeDayNumber reports whether a number could be a spreadsheet's date.
func MayBeDayNumber(number float64) bool { return firstDay <= number && number <= lastDay }

// Read returns the time that a trimmed text stands for, which is unknown if it is empty.
func (r *TimeReader) Read(text string) (model.Time, error) {
	if text == "" {
		return model.Time{}, nil
	}
	seconds, err := r.DateReader.Read(text)
	if err == nil && r.DayNumbers && MayBeDayNumber(seconds) {
		seconds = math.Round((seconds - firstDay) * 24 * 60 * 60)
	}
	if err == nil {
		return model.Unix(seconds), nil
	}
	if IsMissing(text) {
		return model.Time{}, nil
	}
	choice := model.ChoiceErrorf("%v", err)
	if errors.Is(err, format.ErrDayOrMonth) {
		choice = choice.Offer("write them as 2024-01-31")
	}
	return model.Time{}, choice.Offer("ignore the times", model.OptionTime.Set(None))
}

// IsClearlyTime reports whether text is a date, or a Unix time from 1973
// to 2100, and so too large to be a likely weight.
func IsClearlyTime(text string) bool {
	if _, isNumber := format.ParseDigits(text); isNumber && len(text) < len("100000000") {
		return false
	}
	var r TimeReader
	when, err := r.Read(text)
	return err == nil && IsLikelyTime(when) || format.IsDate(text)
}

// IsLikelyTime reports whether a time is from 1973 to 2100.
func IsLikelyTime(when model.Time) bool {
	const earliest, latest = 1e8, 4102444800
	return earliest <= when.Seconds() && when.Seconds() < latest
}

// AreTimes reports whether all texts can be read as times, without a doubt about the day and the month.
func AreTimes(texts []string) bool {
	var r TimeReader
	r.DetectOrder(texts)
	return !slices.ContainsFunc(texts, func(text string) bool { _, err := r.Read(text); return err != nil })
}
