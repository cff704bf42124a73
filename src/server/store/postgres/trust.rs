//! Which server certificates are trusted.
//!
//! Chains are validated by webpki, as in rustls. Unlike libpq, webpki does not check roots or `keyUsage`, so a chain
//! that it passes must also meet the conditions here. A self-signed certificate that is itself among the roots needs no
//! chain.

use std::cell::Cell;

use rustls::pki_types::{CertificateDer, ServerName, SignatureVerificationAlgorithm, TrustAnchor, UnixTime};
use webpki::{EndEntityCert, Error, VerifiedPath};
use x509_cert::der::Decode;
use x509_cert::der::oid::AssociatedOid;
use x509_cert::der::oid::db::rfc5280::ID_KP_SERVER_AUTH;
use x509_cert::ext::pkix::{
    AuthorityKeyIdentifier, BasicConstraints, ExtendedKeyUsage, KeyUsage, SubjectKeyIdentifier,
};
use x509_cert::{Certificate, TbsCertificate, Version};

/// The error is the cause, in words for the operator.
type Checked<T = ()> = Result<T, String>;

#[derive(Debug, Default)]
pub(super) struct Trust {
    roots: Vec<CertificateDer<'static>>,
    /// The roots again, in the same order, as webpki takes them.
    anchors: Vec<TrustAnchor<'static>>,
    /// As in libpq, a certificate that is not self-signed may be an intermediate in a chain, but never its root.
    intermediates: Vec<CertificateDer<'static>>,
    checks_name: bool,
}

impl Trust {
    pub(super) fn new(certificates: Vec<CertificateDer<'static>>, checks_name: bool) -> Self {
        let mut trust = Self { checks_name, ..Self::default() };
        for der in certificates {
            match webpki::anchor_from_trusted_cert(&der) {
                Ok(anchor) if is_self_signed(&der) == Ok(true) => {
                    trust.anchors.push(anchor.to_owned());
                    trust.roots.push(der);
                }
                _ => trust.intermediates.push(der),
            }
        }
        trust
    }

    pub(super) fn check(
        &self,
        server: &CertificateDer<'_>,
        sent: &[CertificateDer<'_>],
        host: &ServerName<'_>,
        now: UnixTime,
        algorithms: &[&dyn SignatureVerificationAlgorithm],
    ) -> Checked {
        let leaf = EndEntityCert::try_from(server).map_err(explain)?;
        let fields = usable(server, now)?;
        if extension::<KeyUsage>(&fields)?.is_some_and(|usage| !usage.digital_signature()) {
            return Err("its keyUsage is not for servers".into());
        }
        if !self.roots.contains(server) {
            let links = [sent, &self.intermediates].concat();
            let fault = Cell::new(None);
            let check_path = |path: &VerifiedPath<'_>| {
                self.check_issuers(path, now).map_err(|cause| {
                    fault.set(Some(cause));
                    Error::UnknownIssuer
                })
            };
            let usage = webpki::KeyUsage::server_auth();
            leaf.verify_for_usage(algorithms, &self.anchors, &links, now, usage, None, Some(&check_path))
                .map_err(|error| fault.take().unwrap_or_else(|| explain(error)))?;
        }
        if self.checks_name {
            leaf.verify_is_valid_for_subject_name(host)
                .map_err(|_| format!("its subjectAltName does not name {}", host.to_str()))?;
        }
        Ok(())
    }

    fn check_issuers(&self, path: &VerifiedPath<'_>, now: UnixTime) -> Checked {
        let root = self.anchors.iter().position(|anchor| std::ptr::eq(anchor, path.anchor()));
        let root = root.ok_or_else(|| explain(Error::UnknownIssuer))?;
        let issuers = path.intermediate_certificates().map(|link| link.der()).chain([self.roots[root].clone()]);
        issuers.enumerate().try_for_each(|(links_below, issuer)| check_issuer(&issuer, links_below, now))
    }
}

fn check_issuer(der: &CertificateDer<'_>, links_below: usize, now: UnixTime) -> Checked {
    let fields = usable(der, now)?;
    let usage = extension::<KeyUsage>(&fields)?;
    let is_authority = match extension::<BasicConstraints>(&fields)? {
        Some(limits) => limits.ca && limits.path_len_constraint.is_none_or(|most| links_below <= most.into()),
        // A version 1 root has no extensions to say that it is an authority. A root of a later version must say so.
        None => fields.version == Version::V1 || usage.is_some(),
    };
    if !is_authority || usage.is_some_and(|usage| !usage.key_cert_sign()) {
        return Err(format!("{} is not an authority that may sign it", fields.subject));
    }
    // webpki checks a root's critical extensions only if it is parsed as a server's certificate.
    if EndEntityCert::try_from(der).err() == Some(Error::UnsupportedCriticalExtension) {
        return Err(format!("{} has a critical extension that is not supported", fields.subject));
    }
    Ok(())
}

/// The fields of a certificate that is in date, and not meant for something other than servers.
fn usable(der: &CertificateDer<'_>, now: UnixTime) -> Checked<TbsCertificate> {
    let fields = read(der)?;
    let TbsCertificate { subject, validity, .. } = &fields;
    if now.as_secs() < validity.not_before.to_unix_duration().as_secs() {
        return Err(format!("{subject} is not valid until {}, by this machine's clock", validity.not_before));
    }
    if now.as_secs() > validity.not_after.to_unix_duration().as_secs() {
        return Err(format!("{subject} expired at {}", validity.not_after));
    }
    if extension::<ExtendedKeyUsage>(&fields)?.is_some_and(|usage| !usage.0.contains(&ID_KP_SERVER_AUTH)) {
        return Err(format!("{subject} is not for servers"));
    }
    Ok(fields)
}

/// Like OpenSSL, this compares names and key identifiers, and does not check a root's own signature.
fn is_self_signed(der: &CertificateDer<'_>) -> Checked<bool> {
    let fields = read(der)?;
    let signer = extension::<AuthorityKeyIdentifier>(&fields)?.and_then(|signer| signer.key_identifier);
    let keys = signer.zip(extension::<SubjectKeyIdentifier>(&fields)?);
    Ok(fields.subject == fields.issuer && keys.is_none_or(|(signer, own)| signer == own.0))
}

fn read(der: &CertificateDer<'_>) -> Checked<TbsCertificate> {
    let certificate = Certificate::from_der(der).map_err(|error| format!("a certificate is malformed ({error})"))?;
    Ok(certificate.tbs_certificate)
}

fn extension<'a, T: Decode<'a> + AssociatedOid>(fields: &'a TbsCertificate) -> Checked<Option<T>> {
    let found = fields.get::<T>().map_err(|_| format!("{} has a malformed extension", fields.subject))?;
    Ok(found.map(|(_critical, extension)| extension))
}

fn explain(error: Error) -> String {
    match error {
        Error::UnknownIssuer => "it leads to no self-signed root in sslrootcert".into(),
        Error::UnsupportedCertVersion => "it, or an intermediate, is of X.509 version 1".into(),
        Error::CaUsedAsEndEntity => "it is marked as an authority, and is not itself a root in sslrootcert".into(),
        Error::InvalidSignatureForPublicKey => "its signature is not that of the root in sslrootcert".into(),
        Error::UnsupportedSignatureAlgorithmContext(_) => "its chain uses SHA-1 or another unsupported scheme".into(),
        other => format!("rustls finds {other}"),
    }
}
