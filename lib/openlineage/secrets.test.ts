import { expect, it } from 'vitest';
import { maskSecrets } from './mask';
import { withoutSecrets } from './secrets';

it.each([
  ['postgres://etl:hunter2@db:5432', 'postgres://db:5432'],
  ['postgres://etl:hun@ter2@db:5432/shop', 'postgres://db:5432/shop'],
  ['postgres://etl:hun/ter2@db/shop', 'postgres://db/shop'],
  ['postgres://etl:hun#ter2?x@db/shop', 'postgres://db/shop'],
  ['jdbc:mysql://db/shop?password=hun&ter2#x&ssl=true', 'jdbc:mysql://db/shop?ssl=true'],
  ['v1/token=hunter2/people', 'v1/people'],
  ['redis://:hunter2@cache', 'redis://cache'],
  ['https://hunter2@git.example.com/a.git', 'https://git.example.com/a.git'],
  ['jdbc:sqlserver://db;user=etl;password=hunter2', 'jdbc:sqlserver://db;user=etl'],
  ['jdbc:sqlserver://db;Password={hun;ter2}};x};database=a', 'jdbc:sqlserver://db;database=a'],
  ['jdbc:sqlserver://db;password=hun ter2&x;user=etl', 'jdbc:sqlserver://db;user=etl'],
  ['jdbc:postgresql://db/shop?password=hunter2&ssl=true', 'jdbc:postgresql://db/shop?ssl=true'],
  ['jdbc:postgresql://db/shop?sslpassword=hunter2', 'jdbc:postgresql://db/shop'],
  ['jdbc:oracle:thin:etl/hunter2@erp:1521:ERP', 'jdbc:oracle:thin:@erp:1521:ERP'],
  ['jdbc:oracle:thin:etl/"hun@ter2"@//erp/ERP', 'jdbc:oracle:thin:@//erp/ERP'],
  ['jdbc:db2://db:50000/HR:password=hunter2;user=etl;', 'jdbc:db2://db:50000/HR:user=etl;'],
  ['jdbc:teradata://db/USER=etl,PASSWORD=hunter2,DATABASE=hr', 'jdbc:teradata://db/USER=etl,DATABASE=hr'],
  ['Driver={SQL Server};Server=db;PWD = hunter2;UID=etl', 'Driver={SQL Server};Server=db;UID=etl'],
  ['Pwd=hun,ter2;Server=db', 'Server=db'],
  ['host=db password=hunter2 dbname=shop', 'host=db dbname=shop'],
  ['AccountName=lake;AccountKey=hunter2==', 'AccountName=lake'],
  ['/in/staff.csv?sv=2022-11-02&se=2026-03-02&sp=r&sig=hunter2', '/in/staff.csv'],
  ['a.csv?X-Amz-Credential=hunter2&X-Amz-Date=20260302&X-Amz-Signature=hunter2', 'a.csv'],
  ['/v1/people?list=7&api_key=hunter2', '/v1/people?list=7'],
  ['/export?key=hunter2', '/export'],
  ['/weather?appid=hunter2', '/weather'],
  ['/export;jsessionid=hunter2', '/export'],
  ['postgres://etl:h@un/ter2@db:5432', 'postgres://db:5432'],
  ['etl:hunter2@tcp(db:3306)/shop', 'tcp(db:3306)/shop'],
  ['etl/hunter2@erp:1521/ERP', 'erp:1521/ERP'],
  ['sync --password hunter2 --host db', 'sync --password * --host db'],
  ['x:///?odbc_connect=PWD%3Dhun%3Bter2%3BServer%3Ddb', 'x:///?odbc_connect=PWD%3D*%3BServer%3Ddb'],
  ['services/T0000001/B0000001/hunter2hunter2hunter2', 'services/T0000001/B0000001/*'],
])('takes the secret out of %s', (sent, clean) => {
  expect(withoutSecrets(sent)).toBe(clean);
  expect(withoutSecrets(clean)).toBe(clean);
  expect(maskSecrets(`cannot reach ${sent}`)).not.toContain('ter2');
});

it.each([
  'abfss://raw@lake.dfs.core.windows.net',
  'sftp://payroll@files.example.com',
  'https://mail.example.com:8443/inbox/erika@example.com',
  'hr.public.password_resets',
  'mailto:payroll@example.com',
  'inbox/erika@example.com',
  'visits/key=a/dt=2026-03-02',
  'events/token_type=refresh/day=1',
])('leaves %s as it is', (name) => expect(withoutSecrets(name)).toBe(name));
