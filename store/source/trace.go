package source

import (
	"errors"
	"fmt"
	"io"
	"path"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"winnow/store/dataset"
)

// TraceLine returns a whole trace record of a dataset folder, in canonical form.
func (s *Source) TraceLine(ref TraceRef) (jsontext.Value, error) {
	line, err := s.shards.line(ref)
	if err != nil {
		return nil, err
	}
	if err := line.Canonicalize(); err != nil {
		return nil, ref.fault(explain(err))
	}
	return line, nil
}

// Describes checks a canonical trace record against the reference's hash.
func (ref TraceRef) Describes(line jsontext.Value) error {
	if dataset.Hash(line) != ref.Hash {
		return ref.fault(errors.New("it doesn't match its trace_record_hash"))
	}
	return nil
}

func (ref TraceRef) fault(err error) error {
	return fmt.Errorf("the trace at line_index %d of %q: %w", ref.Line, ref.Shard, err)
}

// ShardLength counts a trace shard's records. With an error, it returns how many came before the damage.
func (s *Source) ShardLength(shard string) (int, error) { return s.shards.length(shard) }

// ReadFile returns a small file of a dataset folder, by a name with forward slashes.
func (s *Source) ReadFile(name string) ([]byte, error) {
	file, err := openInside(s.path, name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, maxLine))
}

// addTrace doesn't insist on the trace's hash: some installations of TRACE hash another form of JSON.
// The instance id inside the trace shows that it is the right one.
func (s *Source) addTrace(row *Row) error {
	line, err := s.TraceLine(row.Trace)
	if err != nil {
		return err
	}
	var trace struct {
		ID         string         `json:"instance_id"`
		Answer     jsontext.Value `json:"answer_gt"`
		Annotation jsontext.Value `json:"annotation_gt"`
		Contract   jsontext.Value `json:"reward_contract"`
		Sections   jsontext.Value `json:",embed"`
	}
	if err := json.Unmarshal(line, &trace); err != nil {
		return row.Trace.fault(explain(err))
	}
	if trace.ID != row.Record.ID {
		return fmt.Errorf("%w: %w", ErrChanged, row.Trace.fault(errors.New("it belongs to another instance")))
	}
	if trace.Sections == nil {
		trace.Sections = jsontext.Value("{}")
	}
	row.Record.Trace = trace.Sections
	row.Record.Bundle, err = s.bundleOf(trace.Sections)
	return err
}

// bundleOf returns the prompt bundle that a trace names, if the dataset carries it.
func (s *Source) bundleOf(sections jsontext.Value) (dataset.Bundle, error) {
	var trace struct {
		Query struct {
			Variant struct {
				Domain string `json:"prompt_domain"`
				Scene  string `json:"prompt_scene_id"`
				ID     string `json:"prompt_bundle_id"`
			} `json:"prompt_variant"`
		} `json:"query_spec"`
	}
	if err := json.Unmarshal(sections, &trace); err != nil {
		return dataset.Bundle{}, fmt.Errorf("the trace: %w", explain(err))
	}
	v := trace.Query.Variant
	// Cleaning below a root keeps the name inside the prompts' folder.
	name := path.Join("/", v.Domain, v.Scene, v.ID+".json")[1:]
	text, err := s.ReadFile(path.Join(promptsDir, name))
	if errors.Is(err, ErrMoved) {
		return dataset.Bundle{}, nil
	} else if err != nil {
		return dataset.Bundle{}, fmt.Errorf("the prompt bundle %q: %w", name, err)
	}
	return dataset.Bundle{Path: name, Text: string(text)}, nil
}
