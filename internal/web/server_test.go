package web

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"inarow/internal/web/api"
)

// endless is a request whose search runs until it is stopped.
const endless = "api/analyze?game=mnk-10x10-5&movetime=60s"

// A site is a running server on a free port of loopback, and a client for it.
type site struct {
	*Server
	client *http.Client
	stop   func() error
}

func startSite(t testing.TB, searches int) site {
	t.Helper()
	server, err := Listen(Options{Addr: "127.0.0.1:0", HashMiB: 8, Threads: 1, Searches: searches})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- server.Serve(ctx) }()
	s := site{Server: server, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: loadClients}}}
	s.stop = sync.OnceValue(func() error {
		s.client.CloseIdleConnections()
		cancel()
		return <-served
	})
	t.Cleanup(func() {
		if err := s.stop(); err != nil {
			t.Errorf("Serve: %v", err)
		}
	})
	return s
}

func (s site) request(ctx context.Context, path string) *http.Request {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.URL()+path, nil)
	if err != nil {
		panic(err)
	}
	return request
}

type answer struct {
	status int // 0 if the exchange failed; then body is the cause
	header http.Header
	body   string
}

func (s site) send(request *http.Request) answer {
	response, err := s.client.Do(request)
	if err != nil {
		return answer{body: err.Error()}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return answer{body: err.Error()}
	}
	return answer{response.StatusCode, response.Header, string(body)}
}

func (s site) get(path string) answer { return s.send(s.request(context.Background(), path)) }

// begin starts a request, and returns once it holds the site's only engine.
func (s site) begin(t testing.TB, ctx context.Context, path string) <-chan answer {
	t.Helper()
	answered := make(chan answer, 1)
	go func() { answered <- s.send(s.request(ctx, path)) }()
	waitUntil(t, "the search begins", func() bool { return s.api.Idle() == 0 })
	return answered
}

// waitUntil gives up only so that a fault does not hang the tests.
func waitUntil(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(api.MaxMoveTime / 2); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func decode[T failure | api.ChosenMove | api.GameView | analysisRow](t *testing.T, a answer, status int) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(a.body), &value); err != nil || a.status != status {
		t.Fatalf("got %d %.200s (%v), want %d and JSON", a.status, a.body, err, status)
	}
	return value
}

func wantRefusal(t *testing.T, a answer, status int, cause string) {
	t.Helper()
	if got := decode[failure](t, a, status).Error; !strings.Contains(got, cause) {
		t.Errorf("the cause is %q, want it to hold %q", got, cause)
	}
	if got := a.header.Get("Content-Type"); got != "application/json" {
		t.Errorf("the refusal is %q", got)
	}
}

func TestBusyServerRefusesSearchesButNotTheBook(t *testing.T) {
	s := startSite(t, 1)
	s.begin(t, t.Context(), endless)
	for _, path := range []string{"api/analyze?game=tictactoe", "api/analyze?game=tictactoe&stream=true", "api/move"} {
		a := s.get(path)
		if wantRefusal(t, a, http.StatusTooManyRequests, "try again"); a.header.Get("Retry-After") == "" {
			t.Errorf("%s: no Retry-After", path)
		}
	}
	for _, path := range []string{"api/analyze?position=4453", "api/analyze?position=4453&stream=true", "api/game", ""} {
		if a := s.get(path); a.status != http.StatusOK {
			t.Errorf("%s: %d %s", path, a.status, a.body)
		}
	}
}

func TestSearchStopsWhenItsClientLeaves(t *testing.T) {
	s := startSite(t, 1)
	for _, path := range []string{endless, endless + "&stream=true", strings.Replace(endless, "analyze", "move", 1)} {
		ctx, leave := context.WithCancel(t.Context())
		s.begin(t, ctx, path)
		leave()
		waitUntil(t, path+" gives its engine back", func() bool { return s.api.Idle() == 1 })
	}
}

func TestShutdownEndsSearchesAndFreesTheAddress(t *testing.T) {
	// A stream is broken off, so that its last row of progress cannot pass for the result.
	for path, status := range map[string]int{endless: http.StatusServiceUnavailable, endless + "&stream=true": 0} {
		s := startSite(t, 1)
		answered := s.begin(t, t.Context(), path)
		if err := s.stop(); err != nil {
			t.Fatal(err)
		}
		if a := <-answered; a.status != status {
			t.Errorf("%s: got %d %.200s, want %d", path, a.status, a.body, status)
		}
		again, err := net.Listen("tcp", s.address().String())
		if err != nil {
			t.Fatalf("the address is still held: %v", err)
		}
		again.Close()
	}
}
