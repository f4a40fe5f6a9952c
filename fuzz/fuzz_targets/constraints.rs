#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridrace::fuzzing::constraints(bytes));
