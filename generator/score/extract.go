package score

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"winnow/generator"
)

// reply is what a response gives. An empty answer is none.
type reply struct {
	answer     string
	number     bool // the answer was a JSON number
	annotation jsontext.Value
}

var (
	lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

	answerTag = regexp.MustCompile(`(?i)</?answer>`)
	latexText = regexp.MustCompile(`^\\(?:text|textbf|mathrm|mathbf)\{([^{}]*)\}$`)
	letter    = regexp.MustCompile(`^\pL$`)
	// name tells a string answer from a sentence: it is one word, or a few with capitals.
	name = regexp.MustCompile(`^(\S{1,80}|[\p{Lu}\d]\S{0,40}( [\p{Lu}\d]\S{0,40}){1,4})$`)
)

func extract(text string, truth generator.Answer) reply {
	if r, ok := lastObject(text); ok {
		return r
	}
	content, end := lastTagged(text)
	if boxed, boxedEnd := lastBoxed(text); boxedEnd > end {
		content, end = boxed, boxedEnd
	} else if inner, innerEnd := lastBoxed(content); innerEnd > 0 {
		content = inner
	}
	if end > 0 {
		if r, ok := lastObject("{" + content + "}"); ok {
			return r
		}
		return valueOf(latexText.ReplaceAllString(strings.TrimSpace(content), "$1"))
	}
	return bareValue(strings.TrimSpace(text), truth)
}

// bareValue reads a response that is only a value, perhaps in bold or with a full stop.
func bareValue(text string, truth generator.Answer) reply {
	if r := valueOf(text); r.gives(truth) || jsontext.Value(text).Kind() == '"' && jsontext.Value(text).IsValid() {
		return r
	}
	text = strings.TrimLeft(strings.TrimRight(text, "*`."), "*`")
	r := valueOf(text)
	if r.gives(truth) || decimal.MatchString(text) || letter.MatchString(text) || text == "true" || text == "false" ||
		truth.Type == generator.StringAnswer && name.MatchString(text) && !strings.ContainsAny(text, "{}<>:") {
		return r
	}
	return reply{}
}

// valueOf reads a JSON value, or else takes the text as it stands.
func valueOf(text string) reply {
	text = strings.TrimSpace(text)
	if value := jsontext.Value(text); value.IsValid(lenient) {
		var unquoted string // null is empty too
		if json.Unmarshal(value, &unquoted, lenient) == nil {
			return reply{answer: strings.TrimSpace(unquoted)}
		}
		return reply{answer: strings.ToValidUTF8(text, "\uFFFD"), number: value.Kind() == '0'}
	}
	return reply{answer: strings.ToValidUTF8(text, "\uFFFD")}
}

// lastObject reads the valid JSON object with an answer that ends last.
//
// A scan starts at each brace that no earlier scan read as the start of an object. Two scans that overlap therefore
// disagree about what is inside a string, so no byte is read more than twice.
func lastObject(text string) (reply, bool) {
	s := objectScan{data: []byte(text), opened: make([]bool, len(text))}
	for at, c := range s.data {
		if c == '{' && !s.opened[at] {
			s.from(at)
		}
	}
	var fields struct {
		Answer     jsontext.Value `json:"answer"`
		Annotation jsontext.Value `json:"annotation"`
	}
	if s.end == 0 || json.Unmarshal(s.data[s.start:s.end], &fields, lenient) != nil {
		return reply{}, false
	}
	r := valueOf(string(fields.Answer))
	r.annotation = fields.Annotation
	return r, true
}

type objectScan struct {
	data       []byte
	opened     []bool
	decoder    jsontext.Decoder
	start, end int // of the best object so far
}

// from reads until the object at an offset ends or proves invalid. Objects that were complete by then still count.
func (s *objectScan) from(offset int) {
	type object struct {
		start    int
		answered bool
	}
	var open []object
	s.decoder.Reset(bytes.NewBuffer(s.data[offset:]), lenient)
	for {
		token, err := s.decoder.ReadToken()
		if err != nil {
			return
		}
		end, top := offset+int(s.decoder.InputOffset()), len(open)-1
		switch token.Kind() {
		case '{':
			s.opened[end-1], open = true, append(open, object{start: end - 1})
		case '}':
			if open[top].answered && end > s.end {
				s.start, s.end = open[top].start, end
			}
			if open = open[:top]; top == 0 {
				return
			}
		case '"':
			if within, read := s.decoder.StackIndex(s.decoder.StackDepth()); within == '{' && read%2 == 1 && token.String() == "answer" {
				open[top].answered = true
			}
		}
	}
}

// lastTagged returns the content of the last <answer> element and where it ends, or 0.
func lastTagged(text string) (content string, end int) {
	start := -1
	for _, tag := range answerTag.FindAllStringIndex(text, -1) {
		if text[tag[0]+1] != '/' {
			start = tag[1]
		} else if start >= 0 {
			content, end, start = text[start:tag[0]], tag[1], -1
		}
	}
	return content, end
}

// lastBoxed returns the content of the last complete \boxed{} and where it ends, or 0.
func lastBoxed(text string) (content string, end int) {
	var open []int
	for at := range len(text) {
		if text[at] == '{' {
			open = append(open, at)
		} else if top := len(open) - 1; text[at] == '}' && top >= 0 {
			if strings.HasSuffix(text[:open[top]], `\boxed`) {
				content, end = text[open[top]+1:at], at+1
			}
			open = open[:top]
		}
	}
	return content, end
}
