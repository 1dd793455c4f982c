package api

import (
	"sync"

	"inarow/search"
)

var errBusy = Refusal{statusBusy, "every engine is searching: try again"}

// A pool is a fixed set of engines. Each handles any game in the same tables, so memory
// does not grow with the games asked for.
type pool struct {
	options search.Options // of each engine
	lent    sync.WaitGroup

	mu     sync.Mutex
	idle   []*search.Engine // the last to come back goes out first: its proofs are likeliest to help
	closed bool
}

func newPool(size int, options search.Options) (*pool, error) {
	p := &pool{options: options}
	for range size {
		engine := search.New(options)
		p.idle = append(p.idle, engine)
		if err := engine.Reserve(); err != nil {
			p.close()
			return nil, err
		}
	}
	return p, nil
}

// take lends an engine at full strength, or fails at once with errBusy.
func (p *pool) take() (*search.Engine, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := len(p.idle) - 1
	if last < 0 || p.closed {
		return nil, errBusy
	}
	engine := p.idle[last]
	p.idle = p.idle[:last]
	p.lent.Add(1)
	return engine, nil
}

func (p *pool) giveBack(engine *search.Engine) {
	engine.Configure(p.options)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, engine)
	p.lent.Done()
}

// Idle returns how many more searches could begin now.
func (s *Service) Idle() int {
	s.engines.mu.Lock()
	defer s.engines.mu.Unlock()
	return len(s.engines.idle)
}

// close frees the tables, once no search uses them.
func (p *pool) close() {
	p.mu.Lock()
	p.closed = true
	p.mu.Unlock()
	p.lent.Wait()
	for _, engine := range p.idle {
		engine.Close()
	}
}
