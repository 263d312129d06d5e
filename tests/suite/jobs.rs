//! Work on another thread.

use framework::job::Job;
use std::sync::mpsc::channel;
use std::task::Poll;
use std::time::Duration;

#[test]
fn dropping_a_detached_job_does_not_wait_for_it() {
    let (go, told) = channel();
    drop(
        Job::start(move |_| Ok(told.recv_timeout(Duration::from_secs(1800))?)).unwrap().detached(),
    );
    assert!(go.send(()).is_ok(), "the work was over before the drop was");
}

#[test]
fn a_panic_becomes_an_error_with_its_message() {
    let job = Job::<()>::start(|_| panic!("lost {}", "marbles")).unwrap();
    let error = job.poll(Duration::MAX).unwrap_err();
    assert!(error.to_string().contains("lost marbles"), "{error}");
}

#[test]
fn a_job_reports_its_progress_and_has_ended_once_it_is_dropped() {
    let (ended, end) = channel();
    let job = Job::streaming(0, move |progress, outbox| {
        progress.set_total(4);
        progress.advance(1);
        let sent = (0..).try_for_each(|number| outbox.send(number));
        Ok(ended.send((sent.is_err(), progress.check().is_err()))?)
    })
    .unwrap();
    assert_eq!([0, 1].map(|_| job.poll(Duration::MAX).unwrap()), [Poll::Ready(0), Poll::Ready(1)]);
    assert_eq!(job.progress().fraction(), 0.25);
    drop(job);
    assert_eq!(end.try_recv(), Ok((true, true)));
}
