package web

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/chromedp"

	"inarow/internal/boardtest"
)

var staticFiles = sync.OnceValues(func() (fs.FS, error) {
	folder, err := os.MkdirTemp("", "site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	build := exec.Command("go", "run", "./site", folder)
	build.Stderr = os.Stderr
	err = build.Run()
	files := fstest.MapFS{}
	paths, _ := filepath.Glob(folder + "/*")
	for _, path := range paths {
		data, _ := os.ReadFile(path) // the page would miss it
		files[filepath.Base(path)] = &fstest.MapFile{Data: data}
	}
	return files, err
})

// A staticSite is a plain file host, with the page under a sub-path.
type staticSite struct {
	*httptest.Server
	url         string
	hidesEngine atomic.Bool
	holdsEngine sync.RWMutex
}

func startStaticSite(t testing.TB) *staticSite {
	files, err := staticFiles()
	if err != nil {
		t.Fatal(err)
	}
	s, host := new(staticSite), http.StripPrefix("/some/where", http.FileServerFS(files))
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if filepath.Base(r.URL.Path) == "engine.bin" {
			s.holdsEngine.RLock()
			defer s.holdsEngine.RUnlock()
			if s.hidesEngine.Load() {
				http.NotFound(w, r)
				return
			}
		}
		host.ServeHTTP(w, r)
	}))
	t.Cleanup(s.Close)
	s.url = s.URL + "/some/where/"
	return s
}

func TestTheStaticSiteInChromium(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the static site")
	}
	t.Parallel()
	browser := startChromium(t)
	t.Run("with no engine, and then with no network", func(t *testing.T) { loseTheEngine(tab{t, browser}, startStaticSite(t)) })
	runPageTests(t, browser, startStaticSite(t).url)
}

func TestTheEngineAndItsBookAreUnder12MB(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the static site")
	}
	files, _ := staticFiles()
	if info, err := fs.Stat(files, "engine.bin"); err != nil || info.Size() >= 12e6 {
		t.Errorf("got %v, %v", info, err)
	}
}

func loseTheEngine(t tab, s *staticSite) {
	s.holdsEngine.Lock()
	release := sync.OnceFunc(s.holdsEngine.Unlock)
	defer release()
	t.open(s.url + "?pos=")
	t.press("4455")
	t.want(squaresOf(firstStones), "d1,e1")
	t.want(textOf("#effort"), "loading the engine…")

	s.hidesEngine.Store(true)
	release()
	t.want(textOf("#problem-text"), "The engine could not be loaded (status 404).")
	s.hidesEngine.Store(false)
	t.click("#retry")
	t.want(textOf("#verdict"), "X wins in 2")

	t.want("navigator.serviceWorker.controller !== null", "true")
	s.Close()
	t.open(s.url + "?pos=4453")
	t.want(textOf("#verdict"), "O wins in 18")

	// A search of half a minute gives way to the next.
	t.open(s.url + "?game=mnk-10x10-5&moves=")
	t.do(chromedp.SetValue(chromedp.CSS("#movetime"), "30000"))
	t.want(textOf("#effort")+"[0].includes('depth')", "true")
	t.paste("?game=cfour&pos=4455")
	t.want(textOf("#verdict"), "X wins in 2")
}

// timeTheValues pastes each position, and waits for an exact value on every column. Meanwhile a
// timer finds the longest that the page keeps input waiting.
const timeTheValues = `async (positions) => {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 1));
  const settled = (moves) => location.search.includes('pos=' + moves + '&') || location.search.endsWith('pos=' + moves);
  const exact = () => /^(A draw|. wins in \d+)/.test(document.querySelector('#verdict').textContent) &&
    [...document.querySelectorAll('.value')].every((value) => !/[~≤]/.test(value.textContent));
  const times = [];
  let blocked = 0;
  for (const moves of positions.trim().split(/\s+/)) {
    const [clipboardData, began] = [new DataTransfer(), performance.now()];
    clipboardData.setData('text', moves);
    document.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
    for (let last = began; !(settled(moves) && exact()) && last - began < 5000;) {
      await pause();
      blocked = Math.max(blocked, performance.now() - last);
      last = performance.now();
    }
    times.push(performance.now() - began);
  }
  times.sort((a, b) => a - b);
  window.figures = { 'median-ms': times[times.length >> 1], 'p99-ms': times[Math.ceil(0.99 * times.length) - 1], 'slowest-ms': times.at(-1), 'blocked-ms': blocked };
}`

func BenchmarkStaticValues(b *testing.B) {
	positions, err := os.ReadFile(boardtest.Outside(b, "INAROW_DATA", "random-play.txt"))
	if err != nil {
		b.Fatal(err)
	}
	t := tab{b, startChromium(b)}
	t.open(startStaticSite(b).url + "?pos=4455")
	t.want(textOf("#verdict"), "X wins in 2")
	for b.Loop() {
		t.eval("window.figures = null, (" + timeTheValues + ")(" + quote(string(positions)) + ")")
		for t.eval("window.figures") == "null" {
			time.Sleep(time.Second)
		}
	}
	for _, name := range []string{"median-ms", "p99-ms", "slowest-ms", "blocked-ms"} {
		figure, _ := strconv.ParseFloat(t.eval("figures["+quote(name)+"]"), 64)
		b.ReportMetric(figure, name)
	}
}
