package browser

import (
	"github.com/chromedp/cdproto/target"
)

var holdNewTargets = target.SetAutoAttachParams{AutoAttach: true, Flatten: new(true)}

func (b *Browser) route(any) {}
