package web

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

const maxRequestBytes = 64 << 10

// The page may load only its own files, and no script may turn text into markup.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// hosts says by which names the server may be called. Any other could be one that
// another site has pointed at this machine.
type hosts struct {
	name   string // as the user gave it
	public bool   // it listens beyond loopback, so any of the machine's addresses may be used
}

// allow ignores the port, which a tunnel may change.
func (h hosts) allow(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	if address, err := netip.ParseAddr(name); err == nil {
		return h.public || address.IsLoopback()
	}
	return strings.EqualFold(name, "localhost") || name != "" && strings.EqualFold(name, h.name)
}

// guard passes on only the requests that are safe to answer.
func (h hosts) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		if err := h.check(r); err != nil {
			w.Header().Set("Connection", "close") // or the answer would wait for a body
			refuse(w, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// check cannot use http.CrossOriginProtection, which lets every GET through.
func (h hosts) check(r *http.Request) error {
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	switch {
	case !h.allow(r.Host):
		return refusal(http.StatusForbidden, fmt.Sprintf("the host %.60q is not this server's: use localhost, or the name given to --addr", r.Host))
	case origin != "" && !strings.EqualFold(origin, "http://"+r.Host):
		return refusal(http.StatusForbidden, fmt.Sprintf("the origin %.60q is not this server's", origin))
	// Another site may link to the page. It may not start searches, as it could by an image, which sends no Origin.
	case strings.HasPrefix(r.URL.Path, "/api/") && (site == "cross-site" || site == "same-site"):
		return refusal(http.StatusForbidden, "another site may not use the API")
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		return refusal(http.StatusMethodNotAllowed, "use GET")
	case len(r.RequestURI) > maxRequestBytes:
		return refusal(http.StatusRequestEntityTooLarge, fmt.Sprintf("the request is longer than %d KiB", maxRequestBytes>>10))
	case r.ContentLength != 0:
		return refusal(http.StatusRequestEntityTooLarge, "a request has no body: put the parameters in the address")
	}
	return nil
}
