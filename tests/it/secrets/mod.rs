//! Secrets, proxies, launching, trust and doctor.
