//go:build js && wasm

// Command wasm is the API inside a browser's worker. site/static/worker.js is its other half.
package main

import (
	"context"
	"errors"
	"syscall/js"
	"time"

	"inarow/internal/engine/deadline"
	"inarow/internal/web/api"
)

const hashMiB = 48

// A reply passes each value to a JavaScript function.
type reply struct{ send js.Value }

func (reply) BeginRows()          {}
func (r reply) Send(value []byte) { r.send.Invoke(string(value)) }

func main() {
	service, err := api.New(hashMiB, 1, 1)
	if err != nil {
		panic(err)
	}
	host := js.Global().Get("inarowHost")
	deadline.Yield = newYield(host.Get("afterEvents"))
	// Its arguments are a route, a query, and functions for each value and for the end. It returns what cancels it.
	host.Call("ready", js.FuncOf(func(_ js.Value, args []js.Value) any {
		ctx, cancel := context.WithCancel(context.Background())
		stop := js.FuncOf(func(js.Value, []js.Value) any { cancel(); return nil })
		go func() {
			defer stop.Release()
			defer cancel()
			status, cause := 200, ""
			if err := service.Answer(ctx, args[0].String(), args[1].String(), reply{args[2]}); err != nil {
				status, cause = 500, err.Error()
				if refusal, ok := errors.AsType[api.Refusal](err); ok {
					status = refusal.Status
				}
			}
			args[3].Invoke(status, cause)
		}()
		return stop
	}))
	select {}
}

// newYield returns what cuts a search into slices, between which the worker reads its messages.
func newYield(afterEvents js.Value) func() {
	const slice = 20 * time.Millisecond
	resumed := time.Now()
	return func() {
		if time.Since(resumed) < slice {
			return
		}
		woken := make(chan struct{})
		wake := js.FuncOf(func(js.Value, []js.Value) any { close(woken); return nil })
		defer wake.Release()
		afterEvents.Invoke(wake)
		<-woken
		resumed = time.Now()
	}
}
