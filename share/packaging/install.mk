# make install, uninstall, dist and deb. Nothing installed knows PREFIX, so the tree can be moved.

PREFIX ?= /usr/local
INSTALL = install
TO = $(DESTDIR)$(PREFIX)

MAN_SECTIONS = 1 5 7
SHARED_FILES := $(filter-out share/packaging share/completions share/pictures,$(wildcard share/*))
BASH_COMPLETION = share/bash-completion/completions/seep
ZSH_COMPLETION = share/zsh/site-functions/_seep

.PHONY: install uninstall dist deb

install: all
	$(INSTALL) -d "$(TO)/bin" "$(TO)/libexec/seep" "$(TO)/share/seep" "$(TO)/share/doc/seep"
	$(INSTALL) -m 755 $(COMMANDS) "$(TO)/libexec/seep"
	ln -sf ../libexec/seep/seep "$(TO)/bin/seep"
	for n in $(MAN_SECTIONS); do $(INSTALL) -D -m 644 -t "$(TO)/share/man/man$$n" man/*.$$n || exit; done
	cp -R $(SHARED_FILES) "$(TO)/share/seep"
	rm -rf "$(TO)/share/seep/python/__pycache__"
	chmod -R u=rwX,go=rX "$(TO)/share/seep"
	$(INSTALL) -m 644 README.md CHANGELOG.md LICENSE "$(TO)/share/doc/seep"
	$(INSTALL) -D -m 644 share/completions/seep.bash "$(TO)/$(BASH_COMPLETION)"
	$(INSTALL) -D -m 644 share/completions/_seep "$(TO)/$(ZSH_COMPLETION)"

uninstall:
	rm -f "$(TO)/bin/seep" "$(TO)/$(BASH_COMPLETION)" "$(TO)/$(ZSH_COMPLETION)"
	for page in $(notdir $(wildcard man/*)); do rm -f "$(TO)/share/man/man$${page##*.}/$$page"; done
	rm -rf "$(TO)/libexec/seep" "$(TO)/share/seep" "$(TO)/share/doc/seep"

# The last commit, so that nothing built or private slips in.
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=seep-$(VERSION)/ -o $(BUILD)/seep-$(VERSION).tar.gz HEAD

deb: | $(filter deps,$(MAKECMDGOALS))
	+share/packaging/make-deb $(VERSION) $(BUILD)
