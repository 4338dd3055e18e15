package xmlgraph

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/orisano/gosax"
	"golang.org/x/text/transform"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
)

// A tokenizer gives the tags and the text of a document, within the limits. gosax finds
// them several times as fast as encoding/xml, but leaves it to us to check that they are well formed.
// No entity that a file defines is expanded, and nothing is fetched.
type tokenizer struct {
	events  *gosax.Reader
	limiter input.ValueLimiter
	line    int
	// open[:depth] are the elements that have not ended.
	open  [input.MaxNesting]element
	depth int
}

// An element is a start tag. Its attributes are valid until the next one at its depth.
type element struct {
	// name is fullName without its prefix.
	name, fullName string
	attrs          []collect.Attribute
	line           int
}

func (e *element) attr(name string) string {
	for _, a := range e.attrs {
		if a.Name == name {
			return a.Value
		}
	}
	return ""
}

var (
	declaration = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`) })
	entity      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&[^;&\s]*;?`) })
)

func newTokenizer(text *input.Text) (*tokenizer, error) {
	t := &tokenizer{limiter: input.ValueLimiter{Source: text}, line: 1}
	// Any other text is UTF-8 by now.
	if declared := declaration().FindSubmatch(text.Head); declared != nil && text.Encoding == "" && !bytes.HasPrefix(bytes.ToLower(declared[1]), []byte("utf")) {
		decoder, err := input.DecoderFor(string(declared[1]))
		if err != nil {
			return nil, model.AtLine(1, err)
		}
		t.limiter.Source = transform.NewReader(text, decoder)
	}
	t.events = gosax.NewReaderSize(&t.limiter, 2*input.HeadBytes)
	t.events.EmitSelfClosingTag = true
	return t, nil
}

// next returns an element that starts, or some text, which is valid until the next call.
// For any other token it returns neither, and after the last, [io.EOF].
func (t *tokenizer) next() (start *element, text []byte, err error) {
	event, err := t.events.Event()
	t.limiter.ConsumeAll()
	token, kind := event.Bytes, event.Type()
	switch {
	case errors.Is(err, io.EOF), kind == gosax.EventEOF && t.depth > 0:
		err = broken("unexpected end of the file")
	case err != nil && strings.HasPrefix(err.Error(), "unknown bang"):
		err = broken("<! starts neither a comment nor a declaration")
	case err != nil:
	case kind == gosax.EventEOF:
		return nil, nil, io.EOF
	case kind == gosax.EventEnd && token[1] != '/': // the start tag again, which closes itself
		t.depth--
		return nil, nil, nil
	case kind != gosax.EventComment && !utf8.Valid(token):
		t.line += bytes.Count(token[:bytes.IndexRune(token, utf8.RuneError)], []byte("\n"))
		err = input.NotUTF8()
	default:
		t.line += bytes.Count(token, []byte("\n"))
	}
	switch {
	case err != nil:
	case kind == gosax.EventStart:
		start, err = t.start(token)
	case kind == gosax.EventEnd:
		err = t.end(token)
	case kind == gosax.EventText:
		text, err = unescape(token)
	case kind == gosax.EventCData:
		text = bytes.TrimSuffix(bytes.TrimPrefix(token, []byte("<![CDATA[")), []byte("]]>"))
	}
	return start, text, model.AtLine(t.line, err)
}

func (t *tokenizer) start(tag []byte) (*element, error) {
	if t.depth == input.MaxNesting {
		return nil, input.ErrTooDeep
	}
	e := &t.open[t.depth]
	name, rest := gosax.Name(tag)
	if len(name) == 0 || bytes.IndexByte(tag[1:], '<') >= 0 {
		return nil, broken("%.40q is no tag; a < in text is written &lt;", tag)
	} else if e.fullName != string(name) {
		e.fullName = string(name)
		e.name = localName(e.fullName)
	}
	// Elements at one depth tend to have the same attributes, so their names are seldom copied.
	before := e.attrs
	for e.attrs, e.line = e.attrs[:0], t.line; ; {
		a, after, err := gosax.NextAttribute(rest)
		if err == nil && a.Key == nil {
			t.depth++
			return e, nil
		} else if err != nil || len(a.Key) == 0 || len(a.Value) < len(`""`) {
			return nil, broken("an attribute of <%.40s> has no value in quotes", name)
		}
		value, err := unescape(a.Value[1 : len(a.Value)-1])
		if err != nil {
			return nil, err
		}
		if at := len(e.attrs); at < len(before) && before[at].Name == string(a.Key) {
			e.attrs = append(e.attrs, collect.Attribute{Name: before[at].Name, Value: string(value)})
		} else {
			e.attrs = append(e.attrs, collect.Attribute{Name: localName(string(a.Key)), Value: string(value)})
		}
		rest = after
	}
}

func localName(name string) string { return name[strings.IndexByte(name, ':')+1:] }

func (t *tokenizer) end(tag []byte) error {
	name, _ := gosax.Name(tag)
	if t.depth == 0 {
		return broken("</%.40s> closes nothing", name)
	}
	if t.depth--; t.open[t.depth].fullName != string(name) {
		return broken("<%.40s> is closed by </%.40s>", t.open[t.depth].fullName, name)
	}
	return nil
}

// unescape also knows the entities of HTML, which some tools write.
func unescape(text []byte) (_ []byte, err error) {
	if bytes.IndexByte(text, '&') < 0 {
		return text, nil
	}
	return entity().ReplaceAllFunc(text, func(escaped []byte) []byte {
		if plain, known := xml.HTMLEntity[string(bytes.Trim(escaped, "&;"))]; known && bytes.HasSuffix(escaped, []byte(";")) {
			return []byte(plain)
		}
		plain, unknown := gosax.Unescape(bytes.Clone(escaped))
		if unknown != nil && err == nil {
			err = broken("%.40s is no known entity; an & in text is written &amp;", escaped)
		}
		return plain
	}), err
}

func broken(cause string, args ...any) error {
	return fmt.Errorf("the XML is broken: %s", model.Printable(fmt.Sprintf(cause, args...)))
}
