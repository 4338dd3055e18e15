package netfile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/model"
)

// Apply makes one of the settings that a [model.ChoiceError] offers. One that asks for a value is made with the Value that it has.
func (o *Options) Apply(s model.Setting) (err error) {
	if s.Action == model.UnsetOption {
		s.Value = ""
	}
	switch s.Option {
	case model.OptionFormat:
		o.Format = Format(s.Value)
	case model.OptionEncoding:
		o.Encoding = s.Value
	case model.OptionSheet:
		o.Sheet = s.Value
	case model.OptionSeparator:
		o.Separator = Separator(s.Value)
	case model.OptionColumns:
		o.Columns = ParseColumns(s.Value)
	case model.OptionHeader, model.OptionNoHeader:
		switch {
		case s.Action == model.UnsetOption:
			o.Header = GuessHeader
		case s.Option == model.OptionHeader:
			o.Header = WithHeader
		default:
			o.Header = NoHeader
		}
	case model.OptionWeight:
		o.Weight = s.Value
	case model.OptionTime:
		o.Time = s.Value
	case model.OptionLevels:
		if o.Levels = nil; s.Value != "" {
			o.Levels, err = ParseLevels(s.Value)
		}
	case model.OptionUntil:
		if o.Until = (model.Until{}); s.Value != "" {
			o.Until, err = model.ParseUntil(s.Value)
		}
	default:
		err = fmt.Errorf("%q is not among the options for reading a file", s.Option)
	}
	return err
}

// Settings lists the options that are set, as a command line would give them. It leaves out Names and Context.
func (o Options) Settings() (settings []model.Setting) {
	add := func(option model.Option, value string) {
		if value != "" {
			settings = append(settings, option.Set(value))
		}
	}
	turnOn := func(option model.Option, on bool) {
		if on {
			settings = append(settings, option.Set(""))
		}
	}
	var levels []string
	for _, word := range slices.Sorted(maps.Keys(o.Levels)) {
		levels = append(levels, word+"="+o.Levels[word].String())
	}
	add(model.OptionFormat, string(o.Format))
	add(model.OptionEncoding, o.Encoding)
	add(model.OptionSheet, o.Sheet)
	add(model.OptionSeparator, string(o.Separator))
	turnOn(model.OptionHeader, o.Header == WithHeader)
	turnOn(model.OptionNoHeader, o.Header == NoHeader)
	add(model.OptionColumns, strings.Join(o.Columns, ","))
	add(model.OptionWeight, o.Weight)
	add(model.OptionLevels, strings.Join(levels, ","))
	add(model.OptionTime, o.Time)
	add(model.OptionUntil, o.Until.Text())
	turnOn(model.OptionUndirected, o.Undirected)
	if o.MinWeight > 0 {
		add(model.OptionMinWeight, o.MinWeight.String())
	}
	return settings
}
