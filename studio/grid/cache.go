package grid

import (
	"cmp"
	"image"
	"maps"
	"runtime"
	"slices"
	"sync"

	"winnow/generator/shrink"
)

const (
	cacheBytes  = 32 << 20
	mostWorkers = 6
	// tileBytes is a generous guess at what a thumbnail holds beside its pixels.
	tileBytes = 1 << 10
)

// name identifies a thumbnail. An item has one for grids and one for strips.
type name struct {
	key   string
	strip bool
}

// request asks for a thumbnail that fits a size in screen pixels.
type request struct {
	name
	fit     image.Point
	index   int
	load    func(i int) Tile
	visible bool
	epoch   int
}

// thumbnail is a loaded tile, whose image has been replaced by a small one.
type thumbnail struct {
	name
	tile   Tile
	pixels *image.RGBA // nil when the tile has no image
	full   image.Point
	fit    image.Point
	epoch  int
	used   int
}

func (t *thumbnail) bytes() int {
	if t.pixels == nil {
		return tileBytes
	}
	return tileBytes + len(t.pixels.Pix)
}

// Cache makes thumbnails in the background and keeps those last seen. Its methods belong on the UI thread,
// except Idle and Close.
type Cache struct {
	post         func(func())
	grids        []*Grid
	kept         map[name]*thumbnail
	bytes, limit int
	epoch, clock int
	workers      sync.WaitGroup

	mu      sync.Mutex
	wake    *sync.Cond
	queue   []request
	loading map[name]bool // until delivered
	done    []*thumbnail
	closed  bool
}

// NewCache starts the workers. Post must queue a function for the UI thread without waiting for it.
func NewCache(post func(func())) *Cache {
	c := &Cache{post: post, kept: map[name]*thumbnail{}, loading: map[name]bool{}, limit: cacheBytes}
	c.wake = sync.NewCond(&c.mu)
	// A core is left to the window, and each worker holds a full image.
	for range max(2, min(runtime.GOMAXPROCS(0)-1, mostWorkers)) {
		c.workers.Go(c.work)
	}
	return c
}

// Invalidate loads every tile again when it is next in view. The old pictures stay until the new ones arrive.
func (c *Cache) Invalidate() {
	c.epoch++
	c.schedule()
}

// Idle reports whether everything asked for has been loaded and shown.
func (c *Cache) Idle() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.queue) == 0 && len(c.loading) == 0
}

// Close stops the workers. Once it returns, no Load is running or will run. It may be called again.
func (c *Cache) Close() {
	c.mu.Lock()
	c.closed, c.queue = true, nil
	clear(c.loading)
	c.mu.Unlock()
	c.wake.Broadcast()
	c.workers.Wait()
}

// best returns an item's thumbnail, or while that is missing the one made for the other kind of grid.
func (c *Cache) best(n name) *thumbnail {
	return cmp.Or(c.kept[n], c.kept[name{n.key, !n.strip}])
}

// schedule replaces the queue by what the grids lack now, which drops whatever has scrolled away.
func (c *Cache) schedule(delivered ...*thumbnail) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return
	}
	for _, t := range delivered {
		delete(c.loading, t.name)
	}
	c.clock++
	c.queue = nil
	for _, visible := range []bool{true, false} {
		for _, g := range c.grids {
			for _, r := range g.wanted {
				if r.visible == visible {
					c.enqueue(r)
				}
			}
		}
	}
	if len(c.queue) > 0 {
		c.wake.Broadcast()
	}
}

func (c *Cache) fresh(r request) bool {
	t := c.kept[r.name]
	return t != nil && t.fit == r.fit && t.epoch == c.epoch
}

func (c *Cache) enqueue(r request) {
	if t := c.kept[r.name]; t != nil {
		t.used = c.clock
	}
	if !c.fresh(r) && !c.loading[r.name] {
		r.epoch = c.epoch
		c.queue = append(c.queue, r)
	}
}

func (c *Cache) work() {
	for {
		r, ok := c.take()
		if !ok {
			return
		}
		t := r.fulfil()
		c.mu.Lock()
		c.done = append(c.done, t)
		first := len(c.done) == 1 && !c.closed
		c.mu.Unlock()
		if first {
			c.post(c.deliver)
		}
	}
}

func (c *Cache) take() (request, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.queue) == 0 && !c.closed {
		c.wake.Wait()
	}
	if c.closed {
		return request{}, false
	}
	r := c.queue[0]
	c.queue, c.loading[r.name] = c.queue[1:], true
	return r, true
}

func (r request) fulfil() *thumbnail {
	tile := r.load(r.index)
	t := &thumbnail{name: r.name, fit: r.fit, epoch: r.epoch}
	if tile.Image != nil && !tile.Image.Rect.Empty() {
		t.full = tile.Image.Rect.Size()
		size := fitted(t.full, r.fit)
		t.pixels = shrink.To(tile.Image, image.Pt(min(size.X, t.full.X), min(size.Y, t.full.Y)))
	}
	if tile.Release != nil {
		tile.Release()
	}
	tile.Image, tile.Release = nil, nil
	t.tile = tile
	return t
}

// fitted returns the largest size of the same shape that fits the room.
func fitted(size, room image.Point) image.Point {
	if size.X*room.Y > size.Y*room.X {
		return image.Pt(room.X, max(1, size.Y*room.X/size.X))
	}
	return image.Pt(max(1, size.X*room.Y/size.Y), room.Y)
}

// deliver shows all that the workers have finished since it last ran.
func (c *Cache) deliver() {
	c.mu.Lock()
	done, closed := c.done, c.closed
	c.done = nil
	c.mu.Unlock()
	if closed {
		return
	}
	for _, t := range done {
		c.forget(t.name)
		t.used, c.kept[t.name] = c.clock, t
		c.bytes += t.bytes()
	}
	for _, g := range c.grids {
		g.painter.paint()
	}
	c.schedule(done...)
	c.trim()
}

func (c *Cache) forget(n name) {
	if t := c.kept[n]; t != nil {
		c.bytes -= t.bytes()
		delete(c.kept, n)
	}
}

// trim drops the thumbnails unseen for longest, many at a time. Those wanted now stay, or they would load for ever.
func (c *Cache) trim() {
	if c.bytes <= c.limit {
		return
	}
	for _, t := range slices.SortedFunc(maps.Values(c.kept), func(a, b *thumbnail) int { return a.used - b.used }) {
		if t.used == c.clock || c.bytes <= c.limit*7/8 {
			return
		}
		c.forget(t.name)
	}
}
