//! TLS as `sslmode` asks for it, with the files that libpq would read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::client::Resumption;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, WebPkiSupportedAlgorithms, ring, verify_tls13_signature_with_raw_key};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, SubjectPublicKeyInfoDer, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, SignatureScheme};
use tokio_postgres_rustls::MakeRustlsConnect;
use webpki::RawPublicKeyEntity;
use x509_cert::Certificate;
use x509_cert::der::{Decode, Encode};

use super::target::{Authorities, Mode, Tls};
use super::trust::Trust;
use crate::server::store::{Result, StoreError};

type TlsResult<T> = std::result::Result<T, rustls::Error>;

pub(super) fn connector(tls: &Tls) -> Result<MakeRustlsConnect> {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds with no more than a C compiler")]
    let provider = Arc::new(ring::default_provider());
    let verifier = Verifier { trust: trust(tls)?, algorithms: provider.signature_verification_algorithms };
    let versions = if tls.needs_version_1_3 { &[&rustls::version::TLS13] } else { rustls::DEFAULT_VERSIONS };
    let builder = ClientConfig::builder_with_provider(Arc::clone(&provider)).with_protocol_versions(versions);
    let builder = builder.map_err(StoreError::unavailable)?;
    let builder = builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier));
    let mut config = match identity(tls, &provider)? {
        Some(identity) => builder.with_client_cert_resolver(Arc::new(identity)),
        None => builder.with_no_client_auth(),
    };
    config.enable_sni = tls.sends_host_name;
    config.alpn_protocols = vec![b"postgresql".to_vec()];
    // A resumed session would skip the check of a certificate that has since expired.
    config.resumption = Resumption::disabled();
    Ok(MakeRustlsConnect::new(config))
}

/// One of the files that libpq reads when no setting names another, if it exists.
fn usual_file(name: &str) -> Option<PathBuf> {
    let folder = if cfg!(windows) {
        PathBuf::from(std::env::var_os("APPDATA")?).join("postgresql")
    } else {
        std::env::home_dir()?.join(".postgresql")
    };
    Some(folder.join(name)).filter(|path| path.exists())
}

/// Returns `None` if any certificate is accepted. As in libpq, a root file is used even in a mode that does not need
/// one.
fn trust(tls: &Tls) -> Result<Option<Trust>> {
    let checks_name = tls.mode == Mode::VerifyFull;
    let file = match &tls.authorities {
        _ if matches!(tls.mode, Mode::Disable | Mode::NoVerify) => return Ok(None),
        Authorities::System => {
            return Ok(Some(Trust::new(rustls_native_certs::load_native_certs().certs, checks_name)));
        }
        Authorities::File(path) => path.clone(),
        Authorities::Usual => match usual_file("root.crt") {
            Some(path) => path,
            None if tls.mode < Mode::VerifyCa => return Ok(None),
            None => {
                return Err(StoreError::unavailable(
                    "sslmode asks to verify the server, but ~/.postgresql/root.crt does not exist; name the root's \
                     file with sslrootcert=FILE, or trust the public authorities with sslrootcert=system",
                ));
            }
        },
    };
    if let Some(list) = usual_file("root.crl") {
        return Err(StoreError::unavailable(format_args!(
            "{} lists revoked certificates, which cannot be checked here; move it away, and give sslrootcert a root \
             that has signed none of them",
            list.display()
        )));
    }
    Ok(Some(Trust::new(read_certificates("sslrootcert", &file)?, checks_name)))
}

/// This client's own certificate and key, if it has any.
fn identity(tls: &Tls, provider: &CryptoProvider) -> Result<Option<SingleCertAndKey>> {
    let certificate = tls.certificate.clone().or_else(|| usual_file("postgresql.crt"));
    let Some(certificate) = certificate.filter(|_| tls.sends_certificate && tls.mode != Mode::Disable) else {
        return Ok(None);
    };
    let Some(key) = &tls.key.clone().or_else(|| usual_file("postgresql.key")) else {
        let certificate = certificate.display();
        return Err(StoreError::unavailable(format_args!("sslcert {certificate} has no key; name it with sslkey")));
    };
    let private = PrivateKeyDer::from_pem_file(key).map_err(|error| unreadable("sslkey", key, error))?;
    let signer = provider.key_provider.load_private_key(private).map_err(|error| unreadable("sslkey", key, error))?;
    Ok(Some(CertifiedKey::new(read_certificates("sslcert", &certificate)?, signer).into()))
}

fn read_certificates(setting: &str, path: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let read = CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<std::result::Result<Vec<_>, _>>);
    match read {
        Ok(certificates) if certificates.is_empty() => Err(unreadable(setting, path, "it holds no PEM certificate")),
        Ok(certificates) => Ok(certificates),
        Err(error) => Err(unreadable(setting, path, error)),
    }
}

fn unreadable(setting: &str, path: &Path, cause: impl std::fmt::Display) -> StoreError {
    StoreError::unavailable(format_args!("{setting} {} cannot be read: {cause}", path.display()))
}

/// The verifier of rustls always checks both authority and name, but `sslmode` lets the operator choose.
#[derive(Debug)]
struct Verifier {
    trust: Option<Trust>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        server: &CertificateDer<'_>,
        sent: &[CertificateDer<'_>],
        host: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> TlsResult<ServerCertVerified> {
        if let Some(trust) = &self.trust {
            trust.check(server, sent, host, now, self.algorithms.all).map_err(|cause| refusal(&cause, host))?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        server: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> TlsResult<HandshakeSignatureValid> {
        let scheme = self.algorithms.mapping.iter().find(|(scheme, _)| *scheme == signed.scheme);
        let algorithms = scheme.map(|(_, algorithms)| *algorithms).unwrap_or_default();
        let key = public_key(server)?;
        let key = RawPublicKeyEntity::try_from(&key).map_err(|_| CertificateError::BadEncoding)?;
        if algorithms.iter().any(|algorithm| key.verify_signature(*algorithm, message, signed.signature()).is_ok()) {
            Ok(HandshakeSignatureValid::assertion())
        } else {
            Err(CertificateError::BadSignature.into())
        }
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        server: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> TlsResult<HandshakeSignatureValid> {
        verify_tls13_signature_with_raw_key(message, &public_key(server)?, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

fn refusal(cause: &str, host: &ServerName<'_>) -> rustls::Error {
    let kind = if matches!(host, ServerName::IpAddress(_)) { "IP" } else { "DNS" };
    let host = host.to_str();
    rustls::Error::General(format!(
        "the server's certificate is refused: {cause}. Check the host and sslrootcert, or make a certificate that \
         passes with `openssl req -x509 -newkey rsa:2048 -nodes -days 825 -subj /CN=postgres -addext \
         subjectAltName={kind}:{host} -keyout server.key -out server.crt`, give both files to PostgreSQL, and connect \
         with sslmode=verify-full&sslrootcert=server.crt"
    ))
}

/// rustls parses only X.509 version 3. The fallback reads version 1, which is enough when the certificate is not
/// verified.
fn public_key(server: &CertificateDer<'_>) -> TlsResult<SubjectPublicKeyInfoDer<'static>> {
    ParsedCertificate::try_from(server).map(|parsed| parsed.subject_public_key_info()).or_else(|error| {
        let key = Certificate::from_der(server).and_then(|read| read.tbs_certificate.subject_public_key_info.to_der());
        key.map(Into::into).map_err(|_| error)
    })
}
