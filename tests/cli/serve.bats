#!/usr/bin/env bats
# The service, beside clients that are written in Python.

load ../helpers

clients() { python3 -B "$PROJECT/tests/service/clients_test.py" "$@"; }

@test "clients share the service" { clients Sharing; }

@test "a bad client costs only itself" { clients BadClients; }

@test "the service signs only what it may, for whom it may" { clients Safety; }
