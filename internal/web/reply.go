package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"inarow/internal/web/api"
)

// A reply is an answer on its way to a client.
type reply struct {
	w        http.ResponseWriter
	streamed bool
}

func (r *reply) BeginRows() {
	r.streamed = true
	r.w.Header().Set("Content-Type", "application/x-ndjson")
}

func (r *reply) Send(value []byte) {
	if _, _ = r.w.Write(value); r.streamed {
		_ = http.NewResponseController(r.w).Flush()
	}
}

func (s *Server) serveAPI(w http.ResponseWriter, request *http.Request) {
	r := &reply{w: w}
	w.Header().Set("Content-Type", "application/json")
	err := s.api.Answer(request.Context(), strings.TrimPrefix(request.URL.Path, "/api/"), request.URL.RawQuery, r)
	if err != nil && r.streamed {
		// The status may have gone out. A broken response keeps progress from passing for the result.
		panic(http.ErrAbortHandler)
	} else if err != nil {
		refuse(w, err)
	}
}

func refusal(status int, cause string) api.Refusal { return api.Refusal{Status: status, Cause: cause} }

// refuse sends an error as JSON. One that is no refusal is the server's fault.
func refuse(w http.ResponseWriter, err error) {
	r, ok := errors.AsType[api.Refusal](err)
	switch {
	case errors.Is(err, context.Canceled): // or the client has left, and hears nothing
		r = refusal(http.StatusServiceUnavailable, "the server is shutting down")
	case !ok:
		r = refusal(http.StatusInternalServerError, err.Error())
	case r.Status == http.StatusTooManyRequests:
		w.Header().Set("Retry-After", "1")
	case r.Status == http.StatusMethodNotAllowed:
		w.Header().Set("Allow", "GET, HEAD")
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(r.Status)
	_ = json.NewEncoder(w).Encode(failure{r.Cause}) // fails only if the client has left
}

type failure struct {
	Error string `json:"error"`
}
