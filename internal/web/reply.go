package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
)

// A refusal is an error with a status of its own.
type refusal struct {
	status int
	cause  string
}

func (r refusal) Error() string { return r.cause }

// refuse sends an error as JSON. One that is no refusal is the server's fault.
func refuse(w http.ResponseWriter, err error) {
	r, ok := errors.AsType[refusal](err)
	switch {
	case errors.Is(err, context.Canceled): // or the client has left, and hears nothing
		r = refusal{http.StatusServiceUnavailable, "the server is shutting down"}
	case !ok:
		r = refusal{http.StatusInternalServerError, err.Error()}
	case r.status == http.StatusTooManyRequests:
		w.Header().Set("Retry-After", "1")
	case r.status == http.StatusMethodNotAllowed:
		w.Header().Set("Allow", "GET, HEAD")
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(r.status)
	writeJSON(w, failure{r.cause})
}

type failure struct {
	Error string `json:"error"`
}

func writeJSON[T failure | chosenMove | gameView](w http.ResponseWriter, value T) {
	_ = json.NewEncoder(w).Encode(value) // fails only if the client has left
}
