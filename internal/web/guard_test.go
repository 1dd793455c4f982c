package web

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"
)

func TestForeignRequestsAreRefused(t *testing.T) {
	s := startSite(t, 1)
	own := strings.TrimSuffix(s.URL(), "/")
	for _, test := range []struct {
		path, header, value string
		status              int
	}{
		{"api/game", "Host", "localhost:9", 200},
		{"api/game", "Host", "other.example", 403},
		{"", "Host", "other.example", 403},
		{"api/game", "Origin", own, 200},
		{"api/game", "Origin", "http://other.example", 403},
		{"api/game", "Origin", "http://127.0.0.1:9", 403},
		{"api/game", "Origin", "null", 403},
		{"api/game", "Sec-Fetch-Site", "same-origin", 200},
		{"api/game", "Sec-Fetch-Site", "none", 200},
		{"api/game", "Sec-Fetch-Site", "same-site", 403},
		{"api/game", "Sec-Fetch-Site", "cross-site", 403},
		{"?pos=44", "Sec-Fetch-Site", "cross-site", 200},
	} {
		request := s.request(t.Context(), test.path)
		if request.Header.Set(test.header, test.value); test.header == "Host" {
			request.Host = test.value
		}
		if a := s.send(request); a.status != test.status {
			t.Errorf("%+v: got %d %.100s", test, a.status, a.body)
		}
	}
}

func TestHostNames(t *testing.T) {
	private, public := hosts{name: "127.0.0.1"}, hosts{name: "box.example", public: true}
	for host, want := range map[string][2]bool{
		"LOCALHOST:80":            {true, true},
		"[::1]:80":                {true, true},
		"192.0.2.1:80":            {false, true},
		"box.example:80":          {false, true},
		"localhost.other.example": {false, false},
		"127.0.0.1.other.example": {false, false},
		"":                        {false, false},
	} {
		if got := [2]bool{private.allow(host), public.allow(host)}; got != want {
			t.Errorf("%q is allowed on loopback, and beyond: %v, want %v", host, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	s := startSite(t, 1)
	wantRefusal(t, s.get("api/game?position="+strings.Repeat("4", maxRequestBytes)), 413, "64 KiB")
	wantRefusal(t, s.get("api/analyze?movetime=60001"), 413, "at most 60 s")
	wantRefusal(t, s.get("api/move?movetime=2m"), 413, "at most 60 s")

	withBody := s.request(t.Context(), "api/game")
	withBody.Body, withBody.ContentLength = io.NopCloser(strings.NewReader("44")), 2
	wantRefusal(t, s.send(withBody), 413, "no body")

	post := s.request(t.Context(), "api/game")
	post.Method = http.MethodPost
	wantRefusal(t, s.send(post), 405, "GET")
}

func TestPageComesWithItsPolicy(t *testing.T) {
	a := startSite(t, 1).get("")
	if policy := a.header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	if !strings.Contains(a.body, "<title>inarow</title>") {
		t.Errorf("got %d %.100s", a.status, a.body)
	}
}

func TestABodyThatNeverComesHoldsNoConnection(t *testing.T) {
	server, err := Listen(Options{Addr: "127.0.0.1:0", HashMiB: 1, Searches: 1})
	if err != nil {
		t.Fatal(err)
	}
	server.patience = 100 * time.Millisecond
	go server.Serve(t.Context())
	connection, err := net.Dial("tcp", server.address().String())
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	fmt.Fprint(connection, "POST /api/game HTTP/1.1\r\nHost: localhost\r\nContent-Length: 10\r\n\r\n")
	connection.SetDeadline(time.Now().Add(time.Minute)) // only so that a fault does not hang the tests
	if _, err := io.ReadAll(connection); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the connection is held")
	}
}
