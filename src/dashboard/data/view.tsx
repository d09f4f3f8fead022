import { Page } from '../parts/page.tsx';
import { useChosenDataset, useMay } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { Contents } from './contents.tsx';
import { Importing } from './importing.tsx';
import { NewUpload } from './new-upload.tsx';
import { Review } from './review.tsx';

/** The address tells the step: none, an `upload` to review, or the `job` that imports it. */
export default function DataView() {
  const { text } = useAddress();
  const dataset = useChosenDataset();
  const mayImport = useMay('DATA');
  const [upload, job] = mayImport ? [text('upload'), text('job')] : [null, null];
  return (
    <Page
      title="Data"
      summary={
        mayImport
          ? 'Drop files in, check what was understood, and import. Importing the same rows twice changes nothing.'
          : 'What this dataset holds. To import more, ask an admin.'
      }
    >
      {job !== null ? (
        <Importing job={job} />
      ) : upload !== null ? (
        <Review key={upload} upload={upload} />
      ) : (
        <>
          {mayImport && <NewUpload />}
          {dataset && <Contents dataset={dataset.name} />}
        </>
      )}
    </Page>
  );
}
