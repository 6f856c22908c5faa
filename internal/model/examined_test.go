package model

import (
	"testing"

	"github.com/repro-project/repro/prompts"
)

func TestAnExamsWeightsBelongToTheDigest(t *testing.T) {
	answers := map[string]string{"/api/show": smallInfo, "/api/tags": `{"models":[{"name":"m:latest","digest":"first"}]}`}
	serve(t, answers)
	config := Config{Name: "m", Home: t.TempDir()}
	if _, err := connect(t, config, &Ledger{}).Keep(t.Context(), config.Home, Weights{prompts.Choosing: 0.7}); err != nil {
		t.Fatal(err)
	}
	expect := func(config Config, want float64) {
		t.Helper()
		if got := connect(t, config, &Ledger{}).Trust(prompts.Choosing); got != want {
			t.Errorf("trust is %v, want %v", got, want)
		}
	}
	expect(config, 0.7)
	expect(Config{Name: "m", Home: config.Home, Trust: new(0.1)}, 0.1)
	serve(t, map[string]string{"/api/show": smallInfo, "/api/tags": `{"models":[{"name":"m:latest","digest":"second"}]}`})
	expect(config, weak[prompts.Choosing])
}
