package web

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	firstStones  = "[data-stone=first]"
	secondStones = "[data-stone=second]"
)

func TestPageInChromium(t *testing.T) {
	s := startSite(t, 1)
	browser := startChromium(t)
	for _, test := range []struct {
		name string
		run  func(tab, site)
	}{
		{"a game with gravity against the engine", playTheEngine},
		{"a game without gravity by keyboard", playBothSides},
		{"a new game of another size", startAnotherSize},
		{"pasting", pastePositions},
		{"links", followLinks},
		{"a busy server", waitForAnEngine},
		{"phone width", fitAPhone},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(tab{t, browser}, s) })
	}
}

func playTheEngine(t tab, s site) {
	t.open(s.URL() + "?engine=second&level=20")
	t.want(textOf(".value"), "lossin 20,lossin 21,draw,winin 21,draw,lossin 21,lossin 20")
	t.do(chromedp.SetValue(chromedp.CSS("#movetime"), "200"))
	const played = "document.querySelectorAll('#moves li').length"
	moves := 0
	for t.eval(textOf("#status")) == "X to move" {
		t.click(".target[aria-disabled=false]") // the leftmost column: no match for the engine
		moves += 2
		t.want(played, fmt.Sprint(moves))
	}
	t.want(textOf("#status"), "O has won")
	t.want(squaresOf(".winning"+secondStones)+".length >= 4", "true")

	t.click("#undo")
	t.want(squaresOf(firstStones)+".length", fmt.Sprint(moves/2-1))
	t.want(textOf("#status"), "X to move")
	t.click("#redo")
	t.want(textOf("#status"), "O has won")
}

func playBothSides(t tab, s site) {
	t.open(s.URL() + "?game=tictactoe&moves=")
	t.want(textOf("#verdict"), "A draw with best play")
	t.do(chromedp.Focus(chromedp.CSS(".target[tabindex='0']")))
	t.press(kb.Enter + kb.ArrowUp + kb.Enter + kb.ArrowLeft + kb.Enter)
	t.want(squaresOf("[data-threats=first]"), "c1")
	t.want(textOf("#verdict"), "X wins in 2")
	t.press(kb.ArrowDown + kb.Enter + kb.ArrowDown + kb.ArrowRight + kb.ArrowRight + kb.Enter)
	t.want(textOf("#status"), "X has won")
	t.want(squaresOf(".winning"), "a3,b2,c1")
	t.want(textOf("#moves button"), "b2,b3??,a3,a2,c1")
	t.want(textOf("#graph .mark text"), "??")

	t.press(kb.Home + "..")
	t.want(squaresOf(secondStones), "b3")
	t.want("location.search", "?game=tictactoe&moves=b2b3a3a2c1&ply=2")
}

func startAnotherSize(t tab, s site) {
	t.open(s.URL() + "?pos=4")
	t.click("#open-new")
	t.do(chromedp.SetValue(chromedp.CSS("#width"), "16"), chromedp.SetValue(chromedp.CSS("#height"), "16"))
	t.click("#start")
	t.want(textOf("#new-dialog .error")+"[0].includes('too large')", "true")
	t.do(chromedp.SetValue(chromedp.CSS("#height"), "5"))
	t.click("#start")
	t.want(textOf("#game-title"), "4 in a row, 16 × 5")
	t.click(".target:nth-child(12)")
	t.press("1")
	t.want("location.search", "?game=connect-16x5-4&moves=l1a1")
	t.want(textOf(".value")+".every(text => /^~\\d+%$/.test(text))", "true")
}

func pastePositions(t tab, s site) {
	t.open(s.URL())
	for _, text := range []string{
		"4453",
		"7/7/7/7/3p3/2pPP2 w",
		strings.Repeat(".......\n", 4) + "...o...\n..oxx..",
		`{"board":[` + strings.Repeat("0,", 31) + "2,0,0,0,0,0,2,1,1,0,0]}",
		"[Event \"x\"]\n\n1. P@d1 P@d2 2. P@e1 P@c1 *",
	} {
		t.paste(text)
		t.want(each("#paste-dialog", "open"), "false")
		t.want(squaresOf(firstStones)+"+';'+"+squaresOf(secondStones), "d1,e1;c1,d2")
		t.want(textOf("#verdict"), "O wins in 18")
	}
	t.paste("<b>4")
	t.want(textOf("#paste-dialog .error")+"[0].includes('<b>4')", "true")
	t.want(textOf("#paste-dialog .error *"), "")
}

func followLinks(t tab, s site) {
	t.open(s.URL() + "?game=cfour&fen=7/7/7/7/3p3/2pPP2&pos=55")
	t.press("6,")
	t.want(each("[aria-current]", "textContent[0]")+"+location.search.slice(-6)", "5&ply=2")
	link := t.eval("location.href")

	t.open(s.URL() + "?pos=%3Cb%3E4")
	t.want(textOf("#problem-text")+"[0].includes('<b>4')", "true")
	t.want(textOf("#problem-text *"), "")

	t.open(link)
	t.want(squaresOf(firstStones), "d1,e1,e2")
	t.click("#to-end")
	t.want(squaresOf(firstStones), "d1,e1,e2,f1")
	if got := readPosition(t, "tictactoe", link).Position; got != readPosition(t, "cfour", "4453556").Position {
		t.Errorf("solve would read %s as another position", link)
	}
}

func waitForAnEngine(t tab, s site) {
	t.do(chromedp.Navigate("about:blank"))
	waitUntil(t.T, "the last page's search ends", func() bool { return s.api.Idle() == 1 })
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	s.begin(t.T, ctx, endless)
	t.open(s.URL() + "?game=tictactoe&moves=a1&engine=second&level=20")
	t.want(textOf("#effort"), "waiting for a free engine…")
	leave()
	t.want(squaresOf(secondStones), "b2")
}

func fitAPhone(t tab, s site) {
	t.do(chromedp.EmulateViewport(360, 740))
	for _, game := range []string{"cfour", "connect-16x7-4", "mnk-10x11-5"} {
		t.open(s.URL() + "?moves=&game=" + game)
		t.want("document.documentElement.scrollWidth <= innerWidth && document.querySelector('.grid').offsetWidth > 280", "true")
	}
}
