package terminal

import (
	"bufio"
	"context"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"
)

// Questions puts questions to the person at the terminal, one at a time.
type Questions struct {
	screen *Screen
	turn   sync.Mutex
	// answers starts reading at the first question, which leaves the input to `--file -` until then.
	answers func() <-chan string
}

// NewQuestions returns nil unless both the input and the screen are terminals.
func NewQuestions(in *os.File, screen *Screen) *Questions {
	if !screen.terminal || !term.IsTerminal(int(in.Fd())) {
		return nil
	}
	return newQuestions(in, screen)
}

func newQuestions(in io.Reader, screen *Screen) *Questions {
	return &Questions{screen: screen, answers: sync.OnceValue(func() <-chan string {
		answers := make(chan string)
		go func() {
			defer close(answers)
			for lines := bufio.NewScanner(in); lines.Scan(); {
				answers <- lines.Text()
			}
		}()
		return answers
	})}
}

// Confirm asks a question whose answer is no, unless the person types y or yes.
func (q *Questions) Confirm(ctx context.Context, question string) bool {
	answer, _ := q.Ask(ctx, question+" [y/N]")
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}

// Ask returns the next line typed. It fails when the input or the context ends first.
func (q *Questions) Ask(ctx context.Context, question string) (string, error) {
	q.turn.Lock()
	defer q.turn.Unlock()
	q.screen.write(q.screen.render(span{yellow, "? "}, span{bold, question + " "}))
	select {
	case answer, typed := <-q.answers():
		if typed {
			return answer, nil
		}
		q.screen.line()
		return "", io.ErrUnexpectedEOF
	case <-ctx.Done():
		q.screen.line()
		return "", ctx.Err()
	}
}
