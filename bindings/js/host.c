// JavaScript cannot take the address of a function of its own, so this gives it that of the one that hears warnings.
#include <throng/throng.h>

typedef void warning_fn(const char *warning, void *context);

__attribute__((import_module("host"), import_name("warn"))) warning_fn host_warn;

THRONG_API warning_fn *throng_host_warn(void);
warning_fn *throng_host_warn(void) { return host_warn; }
