# The ci tag gives Fyne its test driver in place of OpenGL; the end-to-end test builds the real window itself.
TEST := go test -tags ci -timeout 60m
FUZZTIME ?= 2m
# The detector would hold each of the programs that the tests start for a second at its end.
export GORACE := atexit_sleep_ms=0

.PHONY: run build test test-arm test-windows race race-quick lint cross fuzz dist clean

run:
	scripts/system-packages run
	go generate ./internal/notices
	go run ./cmd/viewer $(GAME)

build:
	scripts/system-packages run
	go generate ./internal/notices
	go build -o bin/ ./cmd/viewer
	CGO_ENABLED=0 go build -o bin/ ./cmd/texsmith

test:
	scripts/system-packages test
	$(TEST) ./...
	go test -C codec/bcn/internal/gen ./...

test-arm:
	scripts/system-packages arm
	GOARCH=arm64 CGO_ENABLED=0 $(TEST) -short -exec qemu-aarch64 ./codec/...

# The first call sets Wine up, before two tests could both try to.
test-windows:
	scripts/wine wineboot --init
	GOOS=windows GOARCH=amd64 CGO_ENABLED=0 $(TEST) -exec $(CURDIR)/scripts/wine ./...

race:
	scripts/system-packages test
	$(TEST) -race -short ./...

# Loops over pixels and bytes take most of the detector's time, and the state that is shared lies elsewhere.
UNWATCHED := texsmith/codec/... texsmith/model/search/internal/likeness texsmith/ui/internal/render \
	compress/... hash/... image/... golang.org/x/image/... $(addprefix github.com/,go-text/... klauspost/... pierrec/... srwiley/... ulikunitz/...)

# With intrinsics, their atomic operations would be hidden from the detector, which then reports races that are none.
BLIND := -race=false -d=ssa/intrinsics/off

race-quick:
	scripts/system-packages test
	$(TEST) -race -short $(UNWATCHED:%='-gcflags=%=$(BLIND)') -gcflags=texsmith/codec/archive= \
		./cmd/... ./codec/archive ./internal/parallel ./model/... ./ui/...

lint:
	scripts/system-packages lint
	scripts/lint

cross:
	for target in windows/amd64 darwin/arm64 darwin/amd64 linux/arm64; do \
		CGO_ENABLED=0 GOOS=$${target%/*} GOARCH=$${target#*/} go build -o /dev/null ./cmd/texsmith || exit 1; \
	done

fuzz:
	scripts/fuzz $(FUZZTIME)

dist:
	scripts/system-packages dist
	scripts/dist

clean:
	rm -rf bin dist .tools internal/notices/NOTICES.txt
