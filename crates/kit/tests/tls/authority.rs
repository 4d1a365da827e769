//! A private CA, and the certificate that it has signed for `localhost`.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use baton_kit::Storage;

const NEW_CERTIFICATE: &str = "req -x509 -config /dev/null -days 1 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256";

pub struct Authority(Storage);

impl Authority {
    pub fn new(name: &str) -> Self {
        let authority = Self(Storage::temporary());
        authority.0.folder("trusted");
        authority
            .certify(&format!("-subj /CN={name} -addext basicConstraints=CA:TRUE -keyout ca.key -out trusted/ca.pem"));
        authority.certify(
            "-subj /CN=localhost -addext subjectAltName=DNS:localhost -CA trusted/ca.pem -CAkey ca.key \
             -keyout server.key -out server.pem",
        );
        // PostgreSQL wants a key that only its own user can read, and root runs it as `nobody`.
        std::fs::set_permissions(authority.key(), Permissions::from_mode(0o600)).unwrap();
        if rustix::process::geteuid().is_root() {
            std::os::unix::fs::chown(authority.key(), Some(65534), None).unwrap();
        }
        authority
    }

    /// What an operator names in `SSL_CERT_DIR`.
    pub fn folder(&self) -> String {
        self.path("trusted")
    }

    pub fn certificate(&self) -> String {
        self.path("server.pem")
    }

    pub fn key(&self) -> String {
        self.path("server.key")
    }

    fn path(&self, name: &str) -> String {
        self.0.root().join(name).display().to_string()
    }

    fn certify(&self, options: &str) {
        let words = [NEW_CERTIFICATE, options].into_iter().flat_map(str::split_whitespace);
        let output = Command::new("openssl").args(words).current_dir(self.0.root()).output();
        let output = output.expect("openssl was not found: run deploy/bootstrap.sh");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
