PREFIX ?= /usr/local
CARGO ?= cargo
RELEASE := $(or $(CARGO_TARGET_DIR),target)/release
PROGRAMS := gameserver gameclient gamebot yapp

# yapp's run is so short that the dynamic loader and relocations would be much of it.
ifeq ($(shell uname -s),Linux)
STATIC := -C target-feature=+crt-static -C relocation-model=static
endif

WEB := crates/server/web

.PHONY: all run test test-lan test-web page web-types transcripts lint demo dist bench bench-peers soak install uninstall clean

# Removing before copying lets a running server be rebuilt.
all:
	$(CARGO) build --locked --release -p server -p client
	$(CARGO) rustc --locked --release -p yapp --bin yapp -- $(STATIC)
	rm -f $(PROGRAMS)
	cp $(addprefix $(RELEASE)/,$(PROGRAMS)) .

run: all
	./gameserver

# The client's tests run the server's executable, so everything is built first.
test:
	$(CARGO) build --locked --workspace
	$(CARGO) test --locked --workspace

# These tests build private network namespaces: Linux, `unshare`, `nsenter` and `ip`, but not root.
test-lan:
	$(CARGO) build --locked --workspace
	$(CARGO) test --locked --workspace --test 'lan*' -- --ignored

# The page's linter, type checker and browser tests. docs/page.md lists what they need.
test-web:
	npm --prefix $(WEB) ci --ignore-scripts --no-audit --no-fund
	npm --prefix $(WEB) run check
	$(CARGO) build --locked --workspace
	$(WEB)/run-tests.sh

# The bundle is committed, so only a change to the page needs this, and Node.
page:
	npm --prefix $(WEB) ci --ignore-scripts --no-audit --no-fund
	npm --prefix $(WEB) run build

web-types:
	UPDATE_WEB_TYPES=1 $(CARGO) test --locked -p core-rules --lib typescript

# Records what the terminal's and the page's handling of a table are both tested against.
transcripts:
	$(CARGO) build --locked --workspace
	UPDATE_TRANSCRIPTS=1 $(CARGO) test --locked --workspace --test programs transcripts

lint:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --locked --workspace --all-targets -- -D warnings

demo: all
	@scripts/demo.sh

dist:
	scripts/dist.sh

bench: all
	$(CARGO) bench --locked -p server --bench load -- $(ONLY)

bench-peers:
	npm --prefix scripts/peers install --ignore-scripts --no-audit --no-fund --no-package-lock
	$(CARGO) bench --locked -p server --bench load -- peers otree

soak:
	$(CARGO) bench --locked -p server --bench load -- soak

# `sudo make install` usually has no cargo on its path, and then installs what `make` built.
install: $(if $(shell command -v $(CARGO)),all)
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 $(PROGRAMS) "$(DESTDIR)$(PREFIX)/bin"

uninstall:
	rm -f $(foreach program,$(PROGRAMS),"$(DESTDIR)$(PREFIX)/bin/$(program)")

clean:
	$(CARGO) clean
	rm -f $(PROGRAMS)
