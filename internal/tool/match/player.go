package match

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"inarow/board/notation"
	"inarow/internal/engineproc"
)

// MaxPlayers is the size of the largest round robin.
const MaxPlayers = 100

// A Player is an engine with its settings.
type Player struct {
	Name   string
	Engine engineproc.Config
	Limit  Limit
}

// ParsePlayers reads engine descriptions: a command, then arguments and key=value settings.
// The settings in each come before every engine's own, and limit is for the engines that then have none.
func ParsePlayers(descriptions []string, each string, limit Limit) ([]Player, error) {
	if len(descriptions) < 2 || len(descriptions) > MaxPlayers {
		return nil, fmt.Errorf("a match takes from 2 to %d engines, not %d", MaxPlayers, len(descriptions))
	}
	var shared []string
	if each != "" {
		var err error
		if shared, err = engineproc.Split(each); err != nil {
			return nil, fmt.Errorf("--each: %w", err)
		}
	}
	players := make([]Player, len(descriptions))
	for i, description := range descriptions {
		words, err := engineproc.Split(description)
		if err == nil {
			players[i], err = parsePlayer(Player{Engine: engineproc.Config{Command: words[0], Protocol: engineproc.UCI}}, shared, words[1:])
		}
		if err != nil {
			return nil, fmt.Errorf("engine %d: %w", i+1, err)
		}
		players[i].Limit = cmp.Or(players[i].Limit, limit, DefaultLimit)
	}
	return players, nameAll(players)
}

// ParseLonePlayer reads the description of an engine that plays no match. A word that is no
// known setting is an argument, and what the description does not say stays as in usual.
func ParseLonePlayer(description string, usual Player) (Player, error) {
	words, err := engineproc.Split(description)
	if err != nil {
		return usual, err
	}
	usual.Engine.Command = words[0]
	for i, word := range words[1:] {
		if _, err := parsePlayer(Player{}, []string{word}); errors.Is(err, errUnknownSetting) {
			words[1+i] = "arg=" + word
		}
	}
	return parsePlayer(usual, words[1:])
}

var errUnknownSetting = errors.New("unknown setting")

// settingWord matches what is meant as a setting, so that a mistyped one is not passed on as an argument.
var settingWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?is)^(?:option\.|[a-z]+=)`) })

// parsePlayer lets each layer of words override the one before. A limit is replaced as a whole.
func parsePlayer(p Player, layers ...[]string) (Player, error) {
	style, usualProtocol := "", p.Engine.Protocol
	for _, words := range layers {
		var limit Limit
		for _, word := range words {
			key, value, _ := strings.Cut(word, "=")
			var err error
			switch lower := strings.ToLower(key); {
			case !settingWord().MatchString(word):
				p.Engine.Args = append(p.Engine.Args, word)
			case lower == "arg":
				p.Engine.Args = append(p.Engine.Args, value)
			case lower == "name":
				p.Name = value
			case lower == "notation":
				style = value
			case lower == "protocol":
				if p.Engine.Protocol = engineproc.Protocol(strings.ToLower(value)); p.Engine.Protocol != engineproc.UCI && p.Engine.Protocol != engineproc.UGI {
					err = fmt.Errorf("the protocol is %.20q, not uci or ugi", value)
				}
			case strings.HasPrefix(lower, "option."):
				p.setOption(key[len("option."):], value)
			case slices.Contains([]string{"tc", "movetime", "depth", "nodes"}, lower):
				err = limit.Set(lower, value)
			default:
				err = fmt.Errorf("%w %.40q: use name, option.NAME, protocol, notation, tc, movetime, depth, nodes or arg", errUnknownSetting, key)
			}
			if err != nil {
				return p, err
			}
		}
		p.Limit = cmp.Or(limit, p.Limit)
	}
	if p.Engine.Protocol == engineproc.UGI && usualProtocol != engineproc.UGI {
		p.Engine.Notation = notation.Square
	}
	if style == "" {
		return p, nil
	}
	err := p.Engine.Notation.UnmarshalText([]byte(style))
	return p, err
}

func (p *Player) setOption(name, value string) {
	others := slices.DeleteFunc(p.Engine.Options, func(o engineproc.Option) bool { return strings.EqualFold(o.Name, name) })
	p.Engine.Options = append(others, engineproc.Option{Name: name, Value: value})
}

// nameAll names an engine after its file; if that is not enough, after its path; and then with its number too.
func nameAll(players []Player) error {
	const maxNameBytes = 255
	candidates := func(i int) []string {
		if players[i].Name != "" {
			return slices.Repeat([]string{players[i].Name}, 3)
		}
		command := players[i].Engine.Command
		file := strings.TrimSuffix(filepath.Base(command), ".exe")
		return []string{file, command, fmt.Sprintf("%s-%d", file, i+1)}
	}
	names := make([]string, len(players))
	for i := range players {
		for level, name := range candidates(i) {
			taken := false
			for j := range players {
				taken = taken || j != i && candidates(j)[level] == name || names[j] == name
			}
			if !taken && (level != 1 || name != candidates(i)[0]) {
				names[i] = name
				break
			}
		}
		switch name := names[i]; {
		case name == "":
			return fmt.Errorf("two engines are named %.40q", candidates(i)[2])
		case len(name) > maxNameBytes || !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }):
			return errors.New("an engine's name must be printable, and at most 255 bytes long: give one with name=")
		}
	}
	for i := range players {
		players[i].Name = names[i]
	}
	return nil
}
