package source

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
)

// A shardReader streams a trace shard's lines.
type shardReader struct {
	file    *os.File
	decoder *zstd.Decoder
	lines   *bufio.Scanner
}

func openShard(dir, id string) (*shardReader, error) {
	file, err := openInside(dir, TracesDir+"/"+id)
	if err != nil {
		return nil, err
	}
	decoder, err := zstd.NewReader(file, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &shardReader{file, decoder, scanLines(decoder)}, nil
}

// next returns a line that is valid until the next call, or io.EOF.
func (r *shardReader) next() ([]byte, error) {
	more := r.lines.Scan()
	line := r.lines.Bytes()
	// After an error the scanner hands out what it has, of which the last line is only a part.
	if err := r.lines.Err(); err != nil && (!more || line[len(line)-1] != '\n') {
		return nil, fmt.Errorf("the shard is damaged or cut short: %w", err)
	}
	if !more {
		return nil, io.EOF
	}
	return line, nil
}

func (r *shardReader) close() {
	r.decoder.Close()
	_ = r.file.Close()
}

// shards gives random access to traces. A shard can only be unpacked from its start, so the lines
// that have been passed are kept in a temporary file, each packed on its own.
type shards struct {
	dir string

	mu    sync.Mutex
	open  map[string]*shard
	spill *os.File
	end   int64 // of spill
}

type shard struct {
	info   fs.FileInfo
	reader *shardReader // nil once err is set
	err    error
	lines  []span // in the spill
}

func newShards(dir string) *shards { return &shards{dir: dir, open: map[string]*shard{}} }

func (s *shards) line(ref TraceRef) (jsontext.Value, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	sh, err := s.unpack(ref.Shard, ref.Line+1)
	if err != nil {
		return nil, ref.fault(err)
	}
	if err := (shardLength{len(sh.lines), sh.err}).reaches(ref); err != nil {
		return nil, err
	}
	at := sh.lines[ref.Line]
	packed := make([]byte, at.size)
	if _, err := s.spill.ReadAt(packed, at.start); err != nil {
		return nil, err
	}
	return snappy.Decode(nil, packed)
}

func (s *shards) length(id string) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	sh, err := s.unpack(id, math.MaxInt)
	if err != nil {
		return 0, err
	}
	if errors.Is(sh.err, io.EOF) {
		return len(sh.lines), nil
	}
	return len(sh.lines), sh.err
}

// unpack reads a shard up to n lines, or as far as it goes.
func (s *shards) unpack(id string, n int) (*shard, error) {
	sh, err := s.current(id)
	if err != nil {
		return nil, err
	}
	var packed []byte
	for sh.err == nil && len(sh.lines) < n {
		var line []byte
		if line, sh.err = sh.reader.next(); sh.err != nil {
			sh.release()
			break
		}
		packed = snappy.Encode(packed[:cap(packed)], line)
		if _, err := s.spill.WriteAt(packed, s.end); err != nil {
			sh.release()
			delete(s.open, id)
			return nil, err
		}
		sh.lines = append(sh.lines, span{s.end, int64(len(packed))})
		s.end += int64(len(packed))
	}
	return sh, nil
}

// current returns what is known of a shard, and starts afresh if its file has changed.
func (s *shards) current(id string) (sh *shard, err error) {
	if sh = s.open[id]; sh != nil {
		if info, err := os.Stat(filepath.Join(s.dir, TracesDir, id)); err == nil && unchanged(sh.info, info) {
			return sh, nil
		}
		sh.release()
		delete(s.open, id)
	}
	if s.spill == nil {
		if s.spill, err = os.CreateTemp("", "winnow-traces-"); err != nil {
			return nil, err
		}
		_ = os.Remove(s.spill.Name()) // Then not even a crash leaves it. Windows refuses, until close.
	}
	sh = &shard{}
	if sh.reader, err = openShard(s.dir, id); err != nil {
		return nil, err
	}
	if sh.info, err = sh.reader.file.Stat(); err != nil {
		sh.release()
		return nil, err
	}
	s.open[id] = sh
	return sh, nil
}

func (sh *shard) release() {
	if sh.reader != nil {
		sh.reader.close()
		sh.reader = nil
	}
}

func (s *shards) close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, sh := range s.open {
		sh.release()
	}
	clear(s.open)
	if s.spill == nil {
		return nil
	}
	err := s.spill.Close()
	_ = os.Remove(s.spill.Name())
	s.spill, s.end = nil, 0
	return err
}

func unchanged(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// shardLength is how many lines of a shard can be read, and why no more.
type shardLength struct {
	lines int
	err   error
}

func (l shardLength) reaches(ref TraceRef) error {
	switch {
	case ref.Line < 0:
		return ref.fault(errors.New("lines count from 0"))
	case ref.Line < l.lines:
		return nil
	case errors.Is(l.err, io.EOF):
		return ref.fault(fmt.Errorf("the shard is cut short, or the index is wrong: it holds %d records", l.lines))
	}
	return ref.fault(l.err)
}

// reaches checks that a trace is there, without keeping any. known saves counting a shard twice.
func (s *shards) reaches(ctx context.Context, ref TraceRef, known map[string]shardLength) error {
	length, ok := known[ref.Shard]
	if !ok {
		reader, err := openShard(s.dir, ref.Shard)
		if err != nil {
			return ref.fault(err)
		}
		defer reader.close()
		for _, length.err = reader.next(); length.err == nil; _, length.err = reader.next() {
			if err := ctx.Err(); err != nil {
				return err
			}
			length.lines++
		}
		known[ref.Shard] = length
	}
	return length.reaches(ref)
}
